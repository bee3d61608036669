"""A question put to the prose, and what was read there."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from firmware_app.messages.places import Entity


class Expected(StrEnum):
    """The type of answer that a question asks for."""

    PERSON = auto()
    PLACE = auto()
    TIME = auto()
    QUANTITY = auto()
    PHRASE = auto()  # any few words
    SENTENCE = auto()  # for a yes or no, which the visitor must read from it
    SUMMARY = auto()


@dataclass(frozen=True)
class Subject:
    """Something named. Prose that does not name it too cannot answer for it."""

    said: str
    entities: tuple[Entity, ...] = ()  # none if only the prose knows of it


@dataclass(frozen=True)
class Query:
    question: str  # the clause that asks, with each "it" filled in
    expected: Expected
    terms: tuple[str, ...]  # the words worth searching for
    subjects: tuple[Subject, ...] = ()
    implied: Subject | None = None  # the last one spoken of, if the question names none
    heading_only: bool = False  # a passing mention will not do
    contests: bool = False  # a likely stored answer, which only the site's own prose may
    passed_over: tuple[str, ...] = ()  # by a stored answer; prose must have one to displace it
    reading_on: bool = False  # "more" means the sentences after the answer, not the runners-up
    chosen: tuple[str, ...] = ()  # topics taken while narrowing down
    passed: tuple[str, ...] = ()  # and those turned down
    seen: frozenset[int] = frozenset()  # the paragraphs shown on the way
    respelt: tuple[tuple[str, str], ...] = ()  # names as asked, and as the prose has them

    @property
    def is_one_name(self) -> bool:
        """Whether it is a name and no more, but for an article."""
        return len(self.subjects) == 1 and len(self.terms) <= len(self.subjects[0].said.split())


class Excerpt(NamedTuple):
    text: str
    label: str  # its document's title and its heading
    credit: str
    answer: str = ""  # the words of `text` that answer
    confidence: float = 1.0
    values: tuple[float, ...] = ()  # the quantities in `answer`


class Showing(StrEnum):
    ANSWER = auto()  # the first excerpt; any others are runners-up
    DOUBTFUL = auto()  # as ANSWER, but only for a visitor who has asked to see it
    RUNNERS_UP = auto()
    SUMMARY = auto()  # one excerpt, a page long
    SELECTION = auto()  # the best few of many
    END = auto()  # nothing is left to show


@dataclass(frozen=True)
class Excerpts:
    showing: Showing
    excerpts: tuple[Excerpt, ...] = ()
    more: bool = False
    topics: tuple[str, ...] = ()  # that split what is not shown
    other_topics: bool = False
    paragraphs: frozenset[int] = frozenset()  # of a selection
