"""A question with its terms marked and its names, categories and times picked out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple

from firmware_app.language.terms import Term
from firmware_app.messages import Entity, Request
from firmware_app.understanding.words.tokens import Token


class Sort(StrEnum):
    """What a mention is. The classifier sees this in place of its words."""

    NAME = auto()
    CURRENCY = auto()
    ADJECTIVE = auto()  # a nationality, language, cuisine or diet: "Thai" is three of them
    CATEGORY = auto()
    CATEGORIES = auto()
    WHEN = auto()


class Mark(NamedTuple):
    """A term, and the tokens that spell it. Marks may overlap."""

    start: int
    end: int
    term: Term


class Link(NamedTuple):
    entity: Entity
    score: float
    exact: bool = True


@dataclass(frozen=True)
class Mention:
    """Tokens that stand for one thing. Mentions never overlap."""

    start: int
    end: int
    sort: Sort
    links: tuple[Link, ...] = ()  # best first; a name with none is not in the data
    terms: tuple[Term, ...] = ()
    lookup: Request | None = None
    doubtful: bool = False  # everyday words that may or may not be meant as a name

    @property
    def length(self) -> int:
        return self.end - self.start

    def overlaps(self, other: "Mention | Mark") -> bool:
        return self.start < other.end and other.start < self.end

    def covers(self, other: "Mention | Mark") -> bool:
        return self.start <= other.start and other.end <= self.end

    def linked(self, *kinds: str) -> list[Link]:
        return [link for link in self.links if link.entity.kind in kinds]


def positions(phrases: Iterable[Mention | Mark]) -> set[int]:
    """Of all the tokens in them."""
    return {index for each in phrases for index in range(each.start, each.end)}


@dataclass(frozen=True)
class Utterance:
    """The whole of a question, or the part of it from `start` to `end`."""

    tokens: Sequence[Token]
    all_marks: Sequence[Mark]
    all_mentions: Sequence[Mention]
    start: int
    end: int

    def part(self, start: int, end: int) -> "Utterance":
        return Utterance(self.tokens, self.all_marks, self.all_mentions, start, end)

    @property
    def whole(self) -> "Utterance":
        return self.part(0, len(self.tokens))

    def with_mentions(self, mentions: Sequence[Mention]) -> "Utterance":
        """Words inside a name or a category lose their other meanings."""
        masks = [mention for mention in mentions if mention.sort is not Sort.WHEN]
        marks = [mark for mark in self.all_marks if not any(mask.covers(mark) for mask in masks)]
        ordered = sorted(mentions, key=lambda mention: mention.start)
        return replace(self, all_marks=marks, all_mentions=ordered)

    def merged(self, mention: Mention) -> "Utterance":
        """With this mention in place of, and as wide as, any that it overlaps."""
        absorbed = [each for each in self.all_mentions if each.overlaps(mention)]
        start = min(each.start for each in (mention, *absorbed))
        end = max(each.end for each in (mention, *absorbed))
        others = [each for each in self.all_mentions if each not in absorbed]
        return self.with_mentions([*others, replace(mention, start=start, end=end)])

    def mentions(self, *sorts: Sort) -> list[Mention]:
        return [
            mention
            for mention in self.all_mentions
            if self.start <= mention.start < self.end and (not sorts or mention.sort in sorts)
        ]

    def marks(self, *groups: str) -> list[Mark]:
        """Marks of these groups, less any that lie within a longer one of them."""
        found = [
            mark
            for mark in self.all_marks
            if self.start <= mark.start < self.end and mark.term.group in groups
        ]
        return [
            mark
            for mark in found
            if not any(
                other.start <= mark.start
                and mark.end <= other.end
                and other.end - other.start > mark.end - mark.start
                for other in found
            )
        ]

    def value(self, group: str) -> str | None:
        """The value of the group's last term."""
        marks = self.marks(group)
        return marks[-1].term.value if marks else None

    def words(self, *roles: str) -> list[Mark]:
        """Marks of the small words that play these roles."""
        return [
            mark
            for mark in self.all_marks
            if self.start <= mark.start < self.end
            and mark.term.group == "word"
            and mark.term.value in roles
        ]

    def says(self, *roles: str) -> bool:
        return bool(self.words(*roles))

    def led_by(self, phrase: Mention | Mark, *roles: str) -> bool:
        """Whether a small word comes just before a phrase, or before its article."""
        whole = self.whole
        edges = {phrase.start}
        edges |= {mark.start for mark in whole.words("determiner") if mark.end == phrase.start}
        return any(mark.end in edges for mark in whole.words(*roles))

    def text(self, phrase: Mention | Mark) -> str:
        return " ".join(token.text for token in self.tokens[phrase.start : phrase.end])

    def items(self) -> Iterator[tuple[int, Token | Mention]]:
        """Each mention, and each token outside of one, by position."""
        starting = {mention.start: mention for mention in self.all_mentions}
        position = self.start
        while position < self.end:
            mention = starting.get(position)
            yield position, mention or self.tokens[position]
            position = mention.end if mention else position + 1
