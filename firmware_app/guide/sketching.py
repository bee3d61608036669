"""Which places an answer shows the way to, and the streets around them."""

import cmath
import math
from functools import lru_cache

from firmware_app.knowledge.store import Knowledge
from firmware_app.knowledge.streets import courses_near, unpack
from firmware_app.messages import Context, Point, Reply, ReplyKind
from firmware_app.messages.sketch import Offset, Pin, Road, Sketch

_FARTHEST_M = {"venue": 50_000, "street": 50_000, "landmark": 5_000}  # by kind
_MOST_PINS = 10
_WIDEST_M = (900, 1800, 8000)  # to the farthest pin, for roads of each rank to be shown


def sketch(
    reply: Reply, context: Context, knowledge: Knowledge, here: Point, facing: float | None
) -> Sketch | None:
    """`context` is the one that came with the reply. Most replies have no sketch."""
    request = context.request
    if reply.kind is not ReplyKind.ANSWER or reply.urgent or not (request and reply.about):
        return None
    entities = context.results or context.subjects
    places = [
        (each.name, each.point)
        for each in entities
        if each.point and here.metres_to(each.point) < _FARTHEST_M.get(each.kind, 0)
    ]
    if not 0 < len(places) == len(entities) <= _MOST_PINS:
        return None
    pins = tuple(Pin(name, _offset(here, point)) for name, point in places)
    farthest = max((point for _, point in places), key=here.metres_to)
    middle = Point((here.lat + farthest.lat) / 2, (here.lon + farthest.lon) / 2)
    metres = here.metres_to(farthest)
    reach_m = 200 + metres * (1.5 if len(pins) == 1 else 3)
    least_rank = sum(metres > widest for widest in _WIDEST_M)
    is_drawn = least_rank < len(_WIDEST_M)
    courses = courses_near(knowledge, middle, reach_m, least_rank) if is_drawn else []
    roads = tuple(road for course in courses for road in _roads(course, here))
    return Sketch(pins, places[0][1], roads, facing, not request.origin or request.origin.here)


@lru_cache(1024)  # the streets about the kiosk are on every map
def _roads(course: str, here: Point) -> list[Road]:
    return [
        Road(rank, tuple(_offset(here, point) for point in line)) for rank, line in unpack(course)
    ]


def _offset(here: Point, point: Point) -> Offset:
    return cmath.rect(here.metres_to(point), math.radians(90 - here.bearing_to(point)))
