"""Finds names by some of their words, and knows the words that names are made of."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from firmware_app.knowledge.store import Knowledge, Name

LOCAL_KINDS = ("venue", "street", "event")
# An obscure town is one slip away from too many words, and from other towns not in the data.
_LEAST_PRIOR_TO_MISSPELL = 0.4


class Spellings:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._names = knowledge.names(LOCAL_KINDS)
        self._by_word: dict[str, set[int]] = defaultdict(set)
        for number, name in enumerate(self._names):
            for word in name.key.split():
                self._by_word[word].add(number)

    def is_local_word(self, word: str) -> bool:
        return word in self._by_word

    def containing(self, words: Iterable[str]) -> list[Name]:
        """The town's names that have all of these words."""
        numbers = set.intersection(*(self._by_word.get(word, set()) for word in words))
        return [self._names[number] for number in sorted(numbers)]

    @cached_property
    def likely_words(self) -> list[str]:
        """The words of the town's names and the world's better known ones, likeliest first."""
        known = self._knowledge.names(least_prior=_LEAST_PRIOR_TO_MISSPELL)
        return list(
            dict.fromkeys([*(w for name in known for w in name.key.split()), *self._by_word])
        )
