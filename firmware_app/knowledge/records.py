"""What every importer yields and the builder stores."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import Literal, NamedTuple

from firmware_app.knowledge.corrections import Correction
from firmware_app.messages.places import Point

SHORT_TEXT = 150  # characters of a text fact that fit on the screen
COLUMN = "column:"  # starts the attribute for a column of the operator's own, before its header
ARTICLE = "article"  # the kind of a document

Value = str | float
Role = Literal["main", "alias", "partial", "demonym"]


class Source(NamedTuple):
    name: str
    credit: str  # as a visitor reads it
    date: str  # ISO 8601, to the year or finer


class Fact(NamedTuple):
    """One value of an attribute. An empty source or date means that of the dataset."""

    value: Value
    source: str = ""
    date: str = ""


_shared_fact = lru_cache(maxsize=2048, typed=True)(Fact)  # a large sheet repeats most values


class Naming(NamedTuple):
    """One way to call a thing."""

    text: str
    role: Role = "alias"  # main: its own name, in any language; only the shown one is stored so
    language: str = ""  # ISO 639-1, for pronunciation


class Prose(NamedTuple):
    """A paragraph, found by its own words and by its heading."""

    text: str
    heading: str = ""
    source: str = ""
    spoken: bool = False  # transcribed, so its names may be misheard


@dataclass(slots=True)
class Record:
    """All that one source says about one thing."""

    id: str  # source:key
    kind: str
    name: str  # as shown; it is stored as the main name, whether or not it is among `names`
    point: Point | None = None
    prior: float = 0.0
    names: list[Naming] = field(default_factory=list)
    facts: dict[str, list[Fact]] = field(default_factory=dict)
    times: list[tuple[datetime, datetime]] = field(default_factory=list)  # of an event; local
    passages: list[Prose] = field(default_factory=list)

    def add(
        self, attribute: str, *values: Value | None, source: str = "", date: str = ""
    ) -> "Record":
        """Append values, the most important first. Empty and repeated ones are passed over."""
        for value in values:
            if value is not None and value != "" and value not in self.values(attribute):
                fact = _shared_fact(value, source, date)
                self.facts[attribute] = [*self.facts.get(attribute, ()), fact]
        return self

    def values(self, attribute: str) -> list[Value]:
        return [fact.value for fact in self.facts.get(attribute, ())]


@dataclass(frozen=True)
class Dataset:
    """A source and its records."""

    source: Source
    records: list[Record]
    cited: tuple[Source, ...] = ()  # other sources that its facts name
    read: int = 0  # items in the file, whether kept or not
    refused: int = 0
    problems: tuple[str, ...] = ()
    columns: tuple[tuple[str, str], ...] = ()  # each header, and what it was taken to mean
    corrections: tuple[Correction, ...] = ()
    is_map: bool = False  # the operator's own files win over it
