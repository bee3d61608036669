"""Places, and the place and time of a question."""

import math
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

EARTH_RADIUS_M = 6_371_009
WALKED_M_A_MINUTE = 65  # of a straight line: an easy pace, with the turns that it leaves out


class Point(NamedTuple):
    """A position in degrees."""

    lat: float
    lon: float

    def metres_to(self, other: "Point") -> float:
        """The great-circle distance."""
        lat, lon, other_lat, other_lon = map(math.radians, (*self, *other))
        haversine = (
            math.sin((other_lat - lat) / 2) ** 2
            + math.cos(lat) * math.cos(other_lat) * math.sin((other_lon - lon) / 2) ** 2
        )
        return 2 * EARTH_RADIUS_M * math.asin(math.sqrt(min(haversine, 1)))

    def bearing_to(self, other: "Point") -> float:
        """Degrees clockwise from north."""
        lat, lon, other_lat, other_lon = map(math.radians, (*self, *other))
        turn = other_lon - lon
        east = math.sin(turn) * math.cos(other_lat)
        north = math.cos(lat) * math.sin(other_lat)
        north -= math.sin(lat) * math.cos(other_lat) * math.cos(turn)
        return math.degrees(math.atan2(east, north)) % 360


@dataclass(frozen=True)
class Entity:
    """Anything that facts are about."""

    id: str  # source:key
    kind: str  # a class of name: country, city, venue...
    name: str  # empty for an unnamed toilet or cash machine
    point: Point | None = None
    prior: float = 0.0  # how likely it is to be asked about, from 0 (obscure) to 1 (famous)

    @property
    def source(self) -> str:
        return self.id.partition(":")[0]


@dataclass(frozen=True)
class Site:
    """Where the kiosk stands."""

    point: Point
    timezone: ZoneInfo
    country_code: str  # ISO 3166-1 alpha-2
    country: Entity | None = None
    city: Entity | None = None
    description: str = ""  # the operator's words for the spot, for emergencies


@dataclass(frozen=True)
class Situation:
    """When and where a question is asked."""

    now: datetime  # in the site's time zone
    clock_trusted: bool
    site: Site
