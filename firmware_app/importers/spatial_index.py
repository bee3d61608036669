"""Finding what is near a point, in time that does not grow with the size of the town."""

import math
from collections import defaultdict
from collections.abc import Hashable
from operator import itemgetter
from typing import Generic, TypeVar

from firmware_app.messages.places import EARTH_RADIUS_M, Point

Item = TypeVar("Item")


class SpatialIndex(Generic[Item]):
    """Items by position, in separate layers."""

    def __init__(self, reach_m: float) -> None:
        self._reach_m = reach_m
        self._cell_degrees = math.degrees(reach_m / EARTH_RADIUS_M)
        self._cells: dict[Hashable, list[tuple[Point, Item]]] = defaultdict(list)

    def add(self, point: Point, item: Item, layer: str = "") -> None:
        self._cells[layer, *self._cell(point)].append((point, item))

    def near(self, point: Point, layer: str = "") -> list[tuple[float, Item]]:
        """(metres, item) for those within reach, nearest first."""
        row, column = self._cell(point)
        # Cells narrow towards the poles, so more of them are within reach.
        span = math.ceil(1 / max(math.cos(math.radians(point.lat)), 0.1))
        measured = (
            (point.metres_to(spot), item)
            for other_row in (row - 1, row, row + 1)
            for other_column in range(column - span, column + span + 1)
            for spot, item in self._cells.get((layer, other_row, other_column), ())
        )
        return sorted((each for each in measured if each[0] <= self._reach_m), key=itemgetter(0))

    def _cell(self, point: Point) -> tuple[int, int]:
        return int(point.lat // self._cell_degrees), int(point.lon // self._cell_degrees)
