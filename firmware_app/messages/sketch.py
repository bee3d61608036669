"""The way to the places in an answer, ready to be drawn."""

from dataclasses import dataclass
from typing import NamedTuple

from firmware_app.messages.places import Point

Offset = complex
"""Metres from the kiosk: east, and north as the imaginary part."""


class Pin(NamedTuple):
    name: str
    offset: Offset


class Road(NamedTuple):
    rank: int  # 0 is a path, 1 a street and 2 a main road
    course: tuple[Offset, ...]


@dataclass(frozen=True)
class Sketch:
    pins: tuple[Pin, ...]  # in the order of the answer
    destination: Point  # of the first
    roads: tuple[Road, ...] = ()
    facing: float | None = None  # where a visitor looks while reading, in degrees from north
    from_here: bool = True  # or else the answer gives its directions from some other place
