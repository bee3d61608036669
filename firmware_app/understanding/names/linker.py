"""Finds the names in a question, and what each may refer to."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from firmware_app.knowledge.spelling import LOCAL_KINDS, Spellings
from firmware_app.knowledge.store import Knowledge, Name
from firmware_app.language.terms import Terms
from firmware_app.messages import Point
from firmware_app.understanding.names.scores import (
    best_first,
    said_in_full,
    said_in_part,
    within_reach,
)
from firmware_app.understanding.words.tagger import NEEDS, spans
from firmware_app.understanding.words.utterance import Link, Mention, Sort, Utterance

_LONGEST_NAME = 9  # words
_MOST_SPELLINGS = 32  # of one span, which may be "st st st st..."
_IN_TOWN_M = 5_000
_FAMOUS = 0.7  # a prior at which "turkey" and "china" are taken for names
_WELL_KNOWN = 0.45  # and one at which "nice" may be


@dataclass(frozen=True)
class Vocabulary:
    """Ever wider circles of words, each a weaker reason to doubt that a name is meant."""

    idle: Collection[str]  # they say nothing
    asked: Collection[str]  # questions use them
    everyday: Collection[str]  # any text may, without a capital


class Linker:
    def __init__(
        self, knowledge: Knowledge, spellings: Spellings, terms: Terms, words: Vocabulary
    ) -> None:
        self._knowledge, self._spellings, self._words = knowledge, spellings, words
        self._variants: dict[str, list[str]] = {}  # "st" is both "saint" and "street"
        for texts in terms.group("spelling").values():
            for text in texts:
                self._variants.setdefault(text, []).extend(texts)

    def mentions(
        self, utterance: Utterance, terms: Sequence[Mention], here: Point
    ) -> list[Mention]:
        """Every span that may be a name. They overlap each other and the terms."""
        keys = {
            span: list(self._keys(utterance, *span))
            for span in spans(utterance.tokens, _LONGEST_NAME)
        }
        by_key = defaultdict(list)
        for name in self._knowledge.named({key for each in keys.values() for key in each}):
            if within_reach(name, here):
                by_key[name.key].append(name)
        named = {
            span: next((by_key[key] for key in each if by_key[key]), [])
            for span, each in keys.items()
        }
        adjectives = [
            Mention(*span, Sort.ADJECTIVE, best_first(map(said_in_full, meanings)))
            for span, names in named.items()
            if (meanings := [name for name in names if _is_adjective(name)])
            and utterance.tokens[span[0]].word not in self._words.idle
        ]
        phrases = [mark for mark in utterance.marks(*NEEDS, "feature") if mark.end - mark.start > 1]
        generic = [*terms, *adjectives, *(Mention(*mark[:2], Sort.CATEGORY) for mark in phrases)]
        found = (
            self._name(utterance, *span, names, generic, here) for span, names in named.items()
        )
        return [*adjectives, *filter(None, found)]

    def _keys(self, utterance: Utterance, start: int, end: int) -> Iterator[str]:
        """The span as written, and then as it may have been meant."""
        tokens = utterance.tokens[start:end]
        if any(token.after_pause for token in tokens[1:]):
            return
        key, last = " ".join(token.word for token in tokens), tokens[-1]
        in_town = len(tokens) == 1 and self._spellings.is_local_word(key)
        if last.possessive and len(tokens) == 1 and not in_town:
            yield key[:-1]
        yield key
        spellings = product(*(self._variants.get(token.word, [token.word]) for token in tokens))
        yield from map(" ".join, islice(spellings, _MOST_SPELLINGS))
        strange = last.word not in self._words.everyday and not in_town
        if last.word not in self._words.asked and (last.possessive or strange):
            yield key[:-1] if key.endswith("s") else key + "s"
        if len(tokens) == 2 and not any(token.word in self._words.idle for token in tokens):
            yield key.replace(" ", "")

    def _name(
        self,
        utterance: Utterance,
        start: int,
        end: int,
        names: list[Name],
        generic: list[Mention],
        here: Point,
    ) -> Mention | None:
        """Common words need evidence to be a name: a capital, fame, or several in a row."""
        span = Mention(start, end, Sort.NAME)
        if any(each.covers(span) for each in generic):
            return None
        # The town's own name is the town, though half of its shops have it in theirs.
        in_part = () if _is_this_town(names, here) else self._in_part(utterance, start, end, here)
        links = best_first([*map(said_in_full, names), *in_part])
        tokens = utterance.tokens[start:end]
        if not links or (not links[0].exact and all(len(token.word) == 1 for token in tokens)):
            return None
        best = links[0]
        sort = Sort.CURRENCY if best.entity.kind == "currency" else Sort.NAME
        sure, doubtful = (
            replace(span, sort=sort, links=links),
            replace(span, sort=sort, links=links, doubtful=True),
        )
        local = best.entity.kind in LOCAL_KINDS
        famous = best.exact and not local and best.entity.prior >= _FAMOUS
        telling = {i: t for i, t in enumerate(tokens, start) if t.word not in self._words.idle}
        if not telling:  # "the US", and a shop called Next
            capitals = any(token.capital and len(token.word) > 1 for token in tokens)
            return (
                sure
                if (capitals and (local or famous)) or (famous and utterance.led_by(span, "the"))
                else None
            )
        if all(any(each.start <= index < each.end for each in generic) for index in telling):
            # "The Swedish theatre" may be a name; "a sushi bar" is not.
            titled = best.exact and all(token.text[0].isupper() for token in telling.values())
            if titled or utterance.led_by(span, "article"):
                return sure
            return doubtful if best.exact and not utterance.led_by(span, "indefinite") else None
        words = [token.word for token in telling.values() if not token.word.isdigit()]
        if any(t.capital for t in telling.values()) or any(
            w not in self._words.everyday for w in words
        ):
            return sure
        if all(word in self._words.asked for word in words):
            return doubtful if local or (best.exact and best.entity.prior >= _WELL_KNOWN) else None
        return sure if famous or (best.exact and len(telling) > 1) else doubtful

    def _in_part(self, utterance: Utterance, start: int, end: int, here: Point) -> Iterator[Link]:
        """The town's names that have all of the span's words, in any order."""
        tokens, idle = utterance.tokens[start:end], self._words.idle
        joining = {mark.start for mark in utterance.words("of", "article", "and")}
        for index, token in enumerate(tokens, start):
            inner = start < index < end - 1 and index in joining
            if (token.word in idle and not inner) or (index > start and token.after_pause):
                return
        said = {
            token.word[:-1]
            if token.possessive and not self._spellings.is_local_word(token.word)
            else token.word
            for token in tokens
            if token.word not in idle
        }
        names = self._spellings.containing(said)
        if not names and len(said) > 1:
            names = self._spellings.akin_to(said)
        elif not names and (word := min(said)) not in self._words.everyday:  # half of a compound
            names = [name for name in self._spellings.akin_to(said) if word in name.key]
        if utterance.part(start, end).says("and"):  # else they are two names
            joiner = utterance.part(start, end).words("and")[0].term.text
            names = [name for name in names if joiner in name.key.split()]
        yield from (said_in_part(name, len(said)) for name in names if within_reach(name, here))


def _is_this_town(names: list[Name], here: Point) -> bool:
    towns = (name.entity.point for name in names if name.entity.kind == "city")
    return any(point and here.metres_to(point) < _IN_TOWN_M for point in towns)


def _is_adjective(name: Name) -> bool:
    return name.role == "demonym" or name.entity.kind == "language"
