"""Where streets run, for drawing maps.

A street has a fact for each tile that it crosses. The text starts with the tile, so the index of
values finds what lies in an area: "6016/2494/1 x y dx dy ...;x y ..." is a row, a column, a rank,
and lines of steps from the tile's corner.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from firmware_app.knowledge.store import Knowledge
from firmware_app.messages.places import EARTH_RADIUS_M, Point

COURSE = "course"

_STEPS_A_DEGREE = 50_000  # about 2 m each
_TILE = 500  # steps
_LEAST_BEND = 1.0  # steps; a point that is nearer than this to a straight line is dropped
_LONGEST_LEG = _TILE // 2  # so that a line never strays far from its tile

_Step = tuple[int, int]  # east and north


def pack(lines: Iterable[tuple[int, Sequence[Point]]]) -> list[str]:
    """The values of `COURSE` for lines of these ranks."""
    tiles: dict[tuple[int, int, int], list[list[_Step]]] = defaultdict(list)
    for rank, line in lines:
        steps = [(round(lon * _STEPS_A_DEGREE), round(lat * _STEPS_A_DEGREE)) for lat, lon in line]
        for start, end in pairwise(_shortened(_straightened(steps))):
            runs = tiles[start[1] // _TILE, start[0] // _TILE, rank]
            if not runs or runs[-1][-1] != start:
                runs.append([start])
            runs[-1].append(end)
    return [
        f"{row}/{column}/{rank} "
        + ";".join(_written([(column * _TILE, row * _TILE), *run]) for run in runs)
        for (row, column, rank), runs in tiles.items()
    ]


def unpack(course: str) -> Iterator[tuple[int, list[Point]]]:
    tile, _, runs = course.partition(" ")
    row, column, rank = map(int, tile.split("/"))
    for run in runs.split(";"):
        numbers = list(map(int, run.split()))
        easts = accumulate(numbers[0::2], initial=column * _TILE)
        norths = accumulate(numbers[1::2], initial=row * _TILE)
        steps = list(zip(norths, easts, strict=True))[1:]
        yield (
            rank,
            [Point(north / _STEPS_A_DEGREE, east / _STEPS_A_DEGREE) for north, east in steps],
        )


def courses_near(knowledge: Knowledge, centre: Point, reach_m: float, least_rank: int) -> list[str]:
    """Those in a square about the centre, and some beyond."""
    north = math.degrees(reach_m / EARTH_RADIUS_M)
    east = min(north / math.cos(math.radians(centre.lat)), 1)
    query = (
        "SELECT DISTINCT value FROM facts WHERE attribute = ? AND value > ? AND value < ?"
        " AND EXISTS (SELECT 1 FROM positions WHERE number = entity)"  # not if it is hidden
    )
    return [
        course
        for row in _tiles(centre.lat, north)
        for column in _tiles(centre.lon, east)
        for (course,) in knowledge.databases[0].rows(
            query, (COURSE, f"{row}/{column}/{least_rank}", f"{row}/{column}/:")
        )
    ]


def _tiles(middle: float, reach: float) -> range:
    at, steps = round(middle * _STEPS_A_DEGREE), round(reach * _STEPS_A_DEGREE) + _LONGEST_LEG
    return range((at - steps) // _TILE, (at + steps) // _TILE + 1)


def _straightened(line: list[_Step]) -> list[_Step]:
    """Ramer, Douglas and Peucker's simplification."""
    if len(line) < 3:
        return line
    (x, y), (far_x, far_y) = line[0], line[-1]
    if length := math.hypot(far_x - x, far_y - y):
        bends = [abs((far_x - x) * (b - y) - (far_y - y) * (a - x)) / length for a, b in line]
    else:  # a ring
        bends = [math.dist(line[0], step) for step in line]
    if (most := max(bends)) < _LEAST_BEND:
        return [line[0], line[-1]]
    corner = bends.index(most)
    return _straightened(line[: corner + 1])[:-1] + _straightened(line[corner:])


def _shortened(line: list[_Step]) -> Iterator[_Step]:
    yield line[0]
    for (x, y), (far_x, far_y) in pairwise(line):
        legs = math.ceil(max(abs(far_x - x), abs(far_y - y)) / _LONGEST_LEG)
        for leg in range(1, legs + 1):
            yield x + (far_x - x) * leg // legs, y + (far_y - y) * leg // legs


def _written(steps: list[_Step]) -> str:
    return " ".join(f"{to_x - x} {to_y - y}" for (x, y), (to_x, to_y) in pairwise(steps))
