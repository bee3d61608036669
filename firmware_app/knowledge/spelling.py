"""Finds names by some of their words, and knows the words that names are made of."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from heapq import nsmallest

from firmware_app.knowledge.store import Knowledge, Name

LOCAL_KINDS = ("venue", "street", "event")
# An obscure town is one slip away from too many words, and from other towns not in the data.
_LEAST_PRIOR_TO_MISSPELL = 0.4
_SHORTEST_STEM = 5
_MOST_NAMES = 500  # best known first: in a city, thousands have "cafe" in them


class Spellings:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._names = knowledge.names(LOCAL_KINDS)
        self._by_word: dict[str, set[int]] = defaultdict(set)
        for number, name in enumerate(self._names):
            for word in name.key.split():
                self._by_word[word].add(number)
        self._words = sorted(self._by_word)

    def is_local_word(self, word: str) -> bool:
        return word in self._by_word

    def containing(self, words: Iterable[str]) -> list[Name]:
        """The town's names that have all of these words."""
        return self._having_all(self._by_word.get(word, set()) for word in words)

    def akin_to(self, words: Iterable[str]) -> list[Name]:
        """The same, by stems: "Princess" finds "Princesse", and "Jesuit" finds "Jesuitenkirche"."""
        return self._having_all(
            set().union(*(self._by_word.get(other, ()) for other in self._kin(word)))
            for word in words
        )

    def _kin(self, word: str) -> Iterable[str]:
        stem = word[: max(_SHORTEST_STEM, len(word) - 3)]
        if len(stem) < _SHORTEST_STEM:
            return word, word + "s"
        first, last = (bisect_left(self._words, each) for each in (stem, stem + "~"))
        return self._words[first:last]

    def _having_all(self, numbers: Iterable[set[int]]) -> list[Name]:
        return [
            self._names[number] for number in nsmallest(_MOST_NAMES, set.intersection(*numbers))
        ]

    @cached_property
    def likely_words(self) -> list[str]:
        """The words of the world's better known names, likeliest first, and of the town's."""
        known = self._knowledge.names(least_prior=_LEAST_PRIOR_TO_MISSPELL)
        famous = (word for name in known for word in name.key.split())
        return list(dict.fromkeys([*famous, *self._words]))
