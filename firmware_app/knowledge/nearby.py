"""Entities in order of distance."""

import math
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any

from firmware_app.knowledge.database import Database
from firmware_app.knowledge.selecting import ENTITY_COLUMNS, Condition, entity_from, select
from firmware_app.messages.places import EARTH_RADIUS_M, Entity, Point

ANYWHERE_M = math.pi * EARTH_RADIUS_M
_FIRST_RING_M = 100.0
_RING_GROWTH = 3


def by_distance(
    database: Database, point: Point, conditions: Sequence[Condition], radius_m: float
) -> Iterator[tuple[float, Entity]]:
    """Yield (metres, entity). Where many qualify, widening rings are read only as needed."""
    selection = select(database, conditions)
    if selection.narrow:
        query = f"SELECT {ENTITY_COLUMNS} FROM entities e WHERE lat NOTNULL AND {selection.where}"
        yield from _ring(database.rows(query, selection.parameters), point, -1, radius_m)
        return
    query = (
        f"SELECT {ENTITY_COLUMNS} FROM positions CROSS JOIN entities e USING (number)"
        f" WHERE north >= ? AND south <= ? AND east >= ? AND west <= ? AND {selection.where}"
    )
    inner = -1.0
    while inner < radius_m:
        outer = min(max(inner * _RING_GROWTH, _FIRST_RING_M), radius_m)
        rows = database.rows(query, (*_box(point, outer), *selection.parameters))
        yield from _ring(rows, point, inner, outer)
        inner = outer


def _ring(
    rows: list[Any], point: Point, inner_m: float, outer_m: float
) -> Iterator[tuple[float, Entity]]:
    measured = [(point.metres_to(Point(*row[3:5])), row) for row in rows]
    for metres, row in sorted(measured, key=itemgetter(0)):
        if inner_m < metres <= outer_m:
            yield metres, entity_from(row)


def _box(point: Point, radius_m: float) -> tuple[float, float, float, float]:
    """South, north, west and east of the circle; every longitude near a pole or the date line."""
    angle = radius_m / EARTH_RADIUS_M
    south, north = point.lat - math.degrees(angle), point.lat + math.degrees(angle)
    if south > -90 and north < 90:
        reach = math.degrees(math.asin(math.sin(angle) / math.cos(math.radians(point.lat))))
        if abs(point.lon) + reach <= 180:
            return south, north, point.lon - reach, point.lon + reach
    return south, north, -180, 180
