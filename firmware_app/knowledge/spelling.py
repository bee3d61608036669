"""Finds names by some of their words, and knows the words that names are made of."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import islice, takewhile

from firmware_app.knowledge.store import Knowledge, Name

LOCAL_KINDS = ("venue", "street", "event")
# An obscure town is one slip away from too many words, and from other towns not in the data.
_LEAST_PRIOR_TO_MISSPELL = 0.4
_SHORTEST_STEM = 5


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
        numbers = set.intersection(*(self._by_word.get(word, set()) for word in words))
        return [self._names[number] for number in sorted(numbers)]

    def akin_to(self, word: str) -> list[Name]:
        """The town's names with a word of the same stem: "Jesuit" finds "Jesuitenkirche"."""
        stem = word[: max(_SHORTEST_STEM, len(word) - 3)]
        if len(stem) < _SHORTEST_STEM:
            return self.containing([word])
        following = islice(self._words, bisect_left(self._words, stem), None)
        kin = takewhile(lambda other: other.startswith(stem), following)
        return [name for other in kin for name in self.containing([other])]

    @cached_property
    def likely_words(self) -> list[str]:
        """The words of the world's better known names, likeliest first, and of the town's."""
        known = self._knowledge.names(least_prior=_LEAST_PRIOR_TO_MISSPELL)
        famous = (word for name in known for word in name.key.split())
        return list(dict.fromkeys([*famous, *self._words]))
