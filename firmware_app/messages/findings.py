"""What answering found out, before it is put into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum, auto
from typing import NamedTuple, TypeAlias

from firmware_app.messages.places import Entity
from firmware_app.messages.prose import Excerpts
from firmware_app.messages.request import Feature, Request, When

Value: TypeAlias = Entity | str | float | datetime


class Credit(NamedTuple):
    source: str
    year: str


@dataclass(frozen=True)
class Statement:
    """An attribute's values."""

    subject: Entity
    attribute: str
    values: tuple[Value, ...]
    figure: "Statement | None" = None  # of a single value that is a thing: a peak's height


@dataclass(frozen=True)
class Check:
    holds: bool
    claim: tuple[Value, ...]
    reason: "Statement | Profile"


@dataclass(frozen=True)
class Profile:
    """What a thing is and where."""

    subject: Entity
    sort: str  # a category, a feature such as "volcano", or else its kind
    within: tuple[Entity, ...] = ()  # smallest first
    capital_of: Entity | None = None
    facts: tuple[Statement, ...] = ()
    locating: bool = False  # asked where it is, not what


@dataclass(frozen=True)
class Route:
    """The straight line to a place, from the kiosk if there is no `origin`."""

    subject: Entity
    metres: float
    bearing: float  # degrees clockwise from north
    origin: Entity | None = None
    address: str = ""
    near_street: str = ""
    address_first: bool = False


class Span(NamedTuple):
    opens: datetime
    closes: datetime


class Day(NamedTuple):
    date: date
    spans: tuple[Span, ...]  # those that start on it


@dataclass(frozen=True)
class Opening:
    """A venue's hours, as they bear on the time asked about."""

    subject: Entity
    aspect: str  # hours, opens or closes
    written: str
    week: tuple[Day, ...] = ()  # an ordinary one; empty if the hours can only be shown as written
    when: When | None = None  # None if the clock cannot place the question
    days: tuple[Day, ...] = ()
    current: Span | None = None  # the first span that is open at some point of `when`
    following: Span | None = None  # the next to start, if there is no `current`
    yes_no: bool = False
    holiday: str = ""


@dataclass(frozen=True)
class Spot:
    route: Route
    opening: Opening | None = None


OPEN_NOW = Feature("hours", ("open",))


@dataclass(frozen=True)
class Facets:
    """Ways to narrow a list, each with the request that does so."""

    offered: tuple[tuple[Feature, Request], ...]
    otherwise: Request | None  # for when none of them fits


@dataclass(frozen=True)
class Places:
    """Venues, nearest first."""

    spots: tuple[Spot, ...]
    more: bool
    nearest_open: Spot | None = None  # if the only one shown is closed
    hours_ignored: bool = False  # open places were asked for, but the clock cannot be trusted
    facets: Facets | None = None
    unrecorded: tuple[Feature, ...] = ()  # asked for, but not known of any such place


@dataclass(frozen=True)
class Roster:
    """Things of one kind, out of `total`."""

    entities: tuple[Entity, ...]
    total: int
    within: Entity | None = None
    complete: bool = True  # False if the data holds only the better known


@dataclass(frozen=True)
class Tally:
    roster: Roster
    statement: Statement | None = None  # if it is an attribute's values that were counted


@dataclass(frozen=True)
class Ranking:
    """One number for each thing, in the order asked for."""

    statements: tuple[Statement, ...]
    within: Entity | None = None
    holds: bool | None = None  # if put as a yes/no question
    complete: bool = True
    comparison: bool = False


class Happening(NamedTuple):
    event: Entity
    starts: datetime
    ends: datetime
    venue: Entity | None


@dataclass(frozen=True)
class Programme:
    happenings: tuple[Happening, ...]
    more: bool = False


@dataclass(frozen=True)
class Whereabouts:
    """Where the kiosk stands; in an emergency, also what to call and what is near."""

    nearest_address: Route | None
    emergency_number: str | None = None
    defibrillator: Route | None = None


@dataclass(frozen=True)
class Options:
    """The words fit several places. Each comes with the request that would ask about it."""

    said: str
    options: tuple[tuple[Route, Request], ...]


@dataclass(frozen=True)
class Quotation:
    """The operator's own words: an answer, or what a column of theirs says of a place."""

    text: str
    subject: Entity | None = None
    label: str = ""


@dataclass(frozen=True)
class Caveat:
    """What must be said along with anything about a place."""

    subject: Entity
    sort: str  # notice, closed or expired
    text: str = ""
    hours: str = ""  # while a notice lasts
    starts: date | None = None
    ends: date | None = None  # inclusive


class Missing(StrEnum):
    SUBJECT = auto()  # not something that the kiosk covers
    TARGET = auto()  # the visitor did not say which place
    PLACE = auto()  # the name is not in the data
    FACT = auto()
    DATE = auto()  # an event has none to come
    MATCH = auto()  # nothing passes the filters
    FURTHER_MATCH = auto()
    TOWN = auto()  # venues were asked for somewhere else
    RANKING = auto()  # the data cannot rank these
    CLOCK = auto()


@dataclass(frozen=True)
class Gap:
    missing: Missing
    said: str = ""
    subject: Entity | None = None
    attribute: str = ""
    instead: "Finding | None" = None  # what is known, which may still help
    search: Request | None = None  # that found no match


Finding: TypeAlias = (
    Statement
    | Check
    | Profile
    | Route
    | Opening
    | Places
    | Roster
    | Tally
    | Ranking
    | Programme
    | Whereabouts
    | Options
    | Quotation
    | Excerpts
    | Gap
)


@dataclass(frozen=True)
class Findings:
    items: tuple[Finding, ...] = ()
    subjects: tuple[Entity, ...] = ()
    credits: tuple[Credit, ...] = ()
    caveats: tuple[Caveat, ...] = ()
    categories: Mapping[str, str] = field(default_factory=dict)  # of the venues in it, by id
    homelands: Mapping[str, str] = field(default_factory=dict)  # of its cities: "Texas, USA"
    names: Mapping[str, str] = field(default_factory=dict)  # of the entities that it cites by id

    @property
    def has_gaps(self) -> bool:
        return any(isinstance(each, Gap) for each in self.items)
