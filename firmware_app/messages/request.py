"""What a visitor wants, with every "it" and fragment already resolved."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta
from enum import StrEnum, auto

from firmware_app.messages.places import Entity
from firmware_app.messages.prose import Query


class Act(StrEnum):
    """What the visitor is doing by speaking."""

    ASK = auto()
    EMERGENCY = auto()
    GREET = auto()
    THANK = auto()
    LEAVE = auto()
    HELP = auto()  # what can I ask, who are you
    ACKNOWLEDGE = auto()  # okay, I see
    DECLINE = auto()  # no; none of those; never mind
    REPEAT = auto()
    BACK = auto()  # undo the last step
    DEFINE = auto()  # the word is the request's `kind`
    LOCATE = auto()  # where am I?
    OTHER = auto()  # a subject that the kiosk does not cover


class Operation(StrEnum):
    """What to do with a request's parts."""

    LOOK_UP = auto()  # each of `attributes` of each of `targets`
    VERIFY = auto()  # as LOOK_UP, but does `attributes[0]` hold, or include one of `claim`?
    LIST = auto()  # things of `kind` that pass `filters`, with the `attributes` of the first
    COUNT = auto()  # as LIST; with `targets`, how many values `attributes[0]` has
    EXTREME = auto()  # things of `kind` that pass `filters`, ranked by `attributes[0]`
    COMPARE = auto()  # `targets` by `attributes[0]`


@dataclass(frozen=True)
class Target:
    """A thing spoken of: a name, or a request whose result it is ("the capital of Peru").

    Several `entities` mean that the words fit them equally. None, and no `lookup`, means a name
    that is not in the data. A `lookup` with no `limit` ("the museum") must single one out.
    """

    said: str
    entities: tuple[Entity, ...] = ()
    lookup: "Request | None" = None
    branches: bool = False  # the entities are of one chain, so the nearest will do
    here: bool = False  # the kiosk's own town or country
    world: bool = False

    @property
    def unknown(self) -> bool:
        return not (self.entities or self.lookup or self.here or self.world)


@dataclass(frozen=True)
class When:
    """A moment (`start == end`), a part of a day, a day or several, in the site's time zone."""

    start: datetime
    end: datetime  # exclusive
    relative: bool = True  # "now" and "tomorrow" need a trusted clock; "on Sunday" does not

    @property
    def whole_day(self) -> "When":
        """The day on which it starts."""
        midnight = datetime.combine(self.start.date(), time(), self.start.tzinfo)
        return When(midnight, midnight + timedelta(days=1), self.relative)


@dataclass(frozen=True)
class Feature:
    """An attribute that must have one of some values."""

    attribute: str
    values: tuple[str | float, ...]


@dataclass(frozen=True)
class Filters:
    """Conditions that results must all meet."""

    categories: tuple[str, ...] = ()  # any one of them
    features: tuple[Feature, ...] = ()
    when: When | None = None  # venues open then; events on then; the time that hours are asked for
    within: Target | None = None  # a continent, country, region, city or street; an event's venue
    radius_m: float | None = None


@dataclass(frozen=True)
class Request:
    act: Act = Act.ASK
    operation: Operation = Operation.LOOK_UP
    attributes: tuple[str, ...] = ()
    targets: tuple[Target, ...] = ()  # empty where one is needed: the visitor did not say which
    kind: str | None = None  # of the things sought, or that the visitor took the target for
    filters: Filters = Filters()
    origin: Target | None = None  # what "near" and "how far" start from, if not the kiosk
    claim: tuple[str, ...] = ()  # for VERIFY: entity ids, or terms such as "vegan"
    yes_no: bool = False  # COMPARE or EXTREME put as a yes/no question about `targets[0]`
    negated: bool = False  # "is it closed?"
    ascending: bool = False  # smallest, shortest or nearest first
    skip: int = 0  # results passed over: 1 for "second largest", those shown so far for "more"
    limit: int | None = 1  # None for all
    unit: str | None = None  # as asked for: "mile", "foot", "kilometre"...
    judged: bool = False  # asked for the best or the cheapest, which the data cannot tell
    unchecked: tuple[str, ...] = ()  # conditions, as they were said, that the data has no word for
    browsing: bool = False  # a search that is open to narrowing, unlike one for the nearest
    passed: tuple[Feature, ...] = ()  # facets that were offered and turned down
    seen: tuple[str, ...] = ()  # the ids of the places that were shown with them
    topic: str = ""  # of the operator's own: a column to look up, or the id of an answer
    query: Query | None = None  # if it was answered from prose
