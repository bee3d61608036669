"""What a question is about and what it wants to know, with its manners left out."""

import re
import tomllib
from collections.abc import Collection, Iterable, Sequence, Set
from dataclasses import dataclass
from itertools import groupby, islice

from rapidfuzz import fuzz, process

from firmware_app.neural.similarity import Similarity
from firmware_app.settings.paths import ENGLISH_DIR

_PHRASE = 3  # words
_MOST_STARTS = 3
_NEARLY_SPELT, _SPLIT_IN_TWO = 74, 88  # per cent
_SCRAP = 2  # letters: "fo" and "de" are in the word list, but only as pieces
_NOISE = re.compile(r"\w|u+[hm]+|h+m+|e+r+m*")
_NAME = "NAME"  # stands for one among words in normal form
_ENDING = re.compile(r"(?<=\w{3})(?:ations?|ings?|ed|es?|s|y|ies)$")


@dataclass(frozen=True)
class Gist:
    sentence: str
    telling: tuple[str, ...]
    wants: frozenset[str]  # "price", "time" and so on
    decisive: frozenset[str]  # the words without which it would be another question

    @property
    def text(self) -> str:
        return " ".join(self.telling)


class Gists:
    def __init__(self, similarity: Similarity, idle: Collection[str]) -> None:
        table = tomllib.loads((ENGLISH_DIR / "topics.toml").read_text(encoding="utf-8"))
        (
            self.carriers,
            self.light,
            self._openers,
            self._asking,
            self._afterthoughts,
            self._naming,
        ) = (
            frozenset(table[name].split())
            for name in ("carriers", "light", "openers", "asking", "afterthoughts", "naming")
        )
        self._decisive = _any_of(table["decisive"].split(", "))
        self._locating = re.compile(table["locating"])
        self._searching = re.compile(table["searching"])
        self._empty = {*idle, *self.carriers, *table["chatter"].split()}
        groups = [group.split(", ") for group in table["same"]]
        self._same = {phrase: group[0] for group in groups for phrase in group}
        self._empty -= self._same.keys()
        wants = table["wants"].items()
        self._asks = {phrase: name for name, each in wants for phrase in each["asks"].split(", ")}
        self._alone = {name: each["alone"] for name, each in wants if "alone" in each}
        self._tells = {name: each["tells"] for name, each in wants}
        self._same_phrases, self._asking_phrases = _any_of(self._same), _any_of(self._asks)
        self.places = frozenset(table["places"].split())
        sorts = "|".join([_NAME, *sorted(self.places)])
        self._the_place = re.compile(rf"\b(?:(?:the|this|that|your) |{_NAME} )+(?:{sorts})\b")
        self._pointers = re.compile(table["pointers"])
        self._moving_on = re.compile(table["moving_on"])
        self.weights: dict[str, float] = table["weights"]
        self.likeness = similarity.cosines

    def of(self, said: Sequence[str]) -> Gist:
        sentence = self._same_phrases.sub(lambda found: self._same[found[0]], " ".join(said))
        wants = frozenset(self._asks[each] for each in self._asking_phrases.findall(sentence))
        rest = self._asking_phrases.sub("", sentence).split()
        telling = [word for word in rest if word not in self._empty and not _NOISE.fullmatch(word)]
        telling = telling or [self._alone[each] for each in wants if each in self._alone]
        decisive = frozenset(self._decisive.findall(sentence))
        return Gist(sentence, tuple(dict.fromkeys(telling)), wants, decisive)

    def clauses(self, said: Sequence[str]) -> list[Gist]:
        """The whole, then each part that may be the request, less a preamble or afterthought."""
        starts = [
            at
            for at, word in enumerate(said)
            if word in self._openers and self._asking.isdisjoint(said[max(at - _PHRASE, 0) : at])
        ]
        spans = [(start, len(said)) for start in (0, *starts[-_MOST_STARTS:])]
        for start in starts[-_MOST_STARTS:]:
            ends = (at for at in range(start + 3, len(said)) if said[at] in self._afterthoughts)
            spans += ((start, end) for end in islice(ends, 1))
        return [self.of(said[start:end]) for start, end in spans]

    def mended(self, said: Sequence[str], expected: Set[str], real: Set[str]) -> list[str]:
        """What is no word becomes an expected one that is spelt nearly so, or else is dropped."""
        alike = (each for each, head in self._same.items() if head in expected)
        known = sorted({*expected, *alike})
        mended: list[str] = []
        at = 0
        while at < len(said):
            options = [
                (found[1], size, found[0])
                for size in (1, 2)
                if (run := said[at : at + size])[1:] or run[0] not in real
                if (found := process.extractOne("".join(run), known, scorer=fuzz.ratio))
                and found[1] >= (_SPLIT_IN_TWO if real >= set(run) else _NEARLY_SPELT)
                and not (real >= set(run) and (found[0] in run or found[0] == " ".join(run)))
            ]
            may_be_a_name = not self._naming.isdisjoint(said[max(at - 2, 0) : at])
            is_a_word = said[at] in real and (said[at][_SCRAP:] or said[at] in self._empty)
            as_it_is = said[at] if is_a_word or said[at] in known or may_be_a_name else ""
            _, size, word = max(options, default=(0, 1, as_it_is))
            mended += word.split()
            at += size
        return mended

    def whereabouts(self, gist: Gist) -> set[str]:
        return set(self._locating.findall(gist.sentence)).intersection(gist.telling) - self.light

    def is_a_search(self, gist: Gist) -> bool:
        return bool(self._searching.search(gist.sentence))

    def with_it(self, said: Sequence[str], name: Sequence[str]) -> list[str]:
        """With "it" for a place's name, whole or cut short, and for "the hotel"."""
        kept: list[str] = []
        leading = [word for word in name if word not in self._empty][:1]
        for is_in_name, group in groupby(said, key=lambda word: word in name):
            run = list(group)
            own = set(run) - self._empty
            if is_in_name and (len(own) > 1 or (own and own == set(leading))):
                kept += [*run[: run[0] == "the"], _NAME]
            else:
                kept += run
        return self._the_place.sub("it", " ".join(kept)).replace(_NAME, "it").split()

    def points_back(self, gist: Gist) -> bool:
        return bool(self._pointers.search(gist.sentence))

    def only_moves_on(self, sentence: str) -> bool:
        return bool(self._moving_on.fullmatch(sentence))

    def tells(self, answer: str, wanted: str) -> bool:
        return bool(re.search(self._tells[wanted], answer, re.IGNORECASE))


def stems(said: Iterable[str]) -> set[str]:
    return {_ENDING.sub("", word) for word in said}


def _any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(sorted(phrases, key=len, reverse=True))})\b")
