"""The way to the places in an answer, ready to be drawn."""

from dataclasses import dataclass
from typing import NamedTuple

from firmware_app.messages.places import Point


class Offset(NamedTuple):
    """Metres from the kiosk."""

    east: float
    north: float


class Road(NamedTuple):
    course: tuple[Offset, ...]
    rank: int  # 0 is a path, 1 a street and 2 a main road


@dataclass(frozen=True)
class Sketch:
    places: tuple[Offset, ...]  # in the order of the answer
    destination: Point  # the first place
    roads: tuple[Road, ...] = ()
    facing: float | None = None  # where a visitor looks while reading, in degrees from north
