"""What a question is about and what it wants to know, with its manners left out."""

import re
import tomllib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from firmware_app.settings.paths import ENGLISH_DIR
from firmware_app.understanding.embedding import Embedder, Vectors

DIRECTIONS = "directions"  # what "get to" and the like are read as
_MOST_REMEMBERED = 3000  # vectors, of 1.5 kB
_NAME = "NAME"  # stands for one among words in normal form
_ENDING = re.compile(r"(?<=\w{3})(?:ations?|ings?|ed|es?|s|y|ies)$")


@dataclass(frozen=True)
class Gist:
    sentence: str
    telling: tuple[str, ...]
    wants: frozenset[str]  # "price", "time" and so on

    @property
    def text(self) -> str:
        return " ".join(self.telling)


class Gists:
    def __init__(self, embedder: Embedder, idle: Collection[str]) -> None:
        table = tomllib.loads((ENGLISH_DIR / "topics.toml").read_text(encoding="utf-8"))
        self.carriers, self.openers, self.decisive = (
            frozenset(table[name].split()) for name in ("carriers", "openers", "decisive")
        )
        self._empty = {*idle, *self.carriers, *table["chatter"].split()}
        groups = [group.split(", ") for group in table["same"]]
        self._same = {phrase: group[0] for group in groups for phrase in group}
        self._empty -= self._same.keys()
        wants = table["wants"].items()
        self._asks = {phrase: name for name, each in wants for phrase in each["asks"].split(", ")}
        self._alone = {name: each["alone"] for name, each in wants if "alone" in each}
        self._tells = {name: each["tells"] for name, each in wants}
        self._same_phrases, self._asking_phrases = _any_of(self._same), _any_of(self._asks)
        sorts = "|".join([_NAME, *table["places"].split()])
        self._the_place = re.compile(rf"\b(?:(?:the|this|that|your) |{_NAME} )+(?:{sorts})\b")
        self._pointers = re.compile(table["pointers"])
        self._moving_on = re.compile(table["moving_on"])
        self._embedder = embedder
        self._vectors: dict[str, Vectors] = {}

    def of(self, said: Sequence[str]) -> Gist:
        sentence = self._same_phrases.sub(lambda found: self._same[found[0]], " ".join(said))
        wants = frozenset(self._asks[each] for each in self._asking_phrases.findall(sentence))
        rest = self._asking_phrases.sub("", sentence).split()
        telling = [word for word in rest if word not in self._empty and len(word) > 1]
        telling = telling or [self._alone[each] for each in wants if each in self._alone]
        return Gist(sentence, tuple(dict.fromkeys(telling)), wants)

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

    def likeness(self, ours: Sequence[str], theirs: Sequence[str]) -> Vectors:
        """Cosines, with a row for each of ours."""
        if len(self._vectors) > _MOST_REMEMBERED:
            self._vectors.clear()
        for text in {*ours, *theirs} - self._vectors.keys():  # alone, as int8 varies with its batch
            self._vectors[text] = self._embedder.embed([text])[0]
        rows, columns = (
            np.array([self._vectors[text] for text in each]) for each in (ours, theirs)
        )
        cosines: Vectors = rows @ columns.T
        return cosines


def stems(said: Iterable[str]) -> set[str]:
    return {_ENDING.sub("", word) for word in said}


def _any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(sorted(phrases, key=len, reverse=True))})\b")
