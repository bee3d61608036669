"""Mends typing errors, one word at a time."""

from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from rapidfuzz import process
from rapidfuzz.distance import OSA

from firmware_app.knowledge.spelling import Spellings
from firmware_app.knowledge.store import Knowledge
from firmware_app.understanding.words.tokens import Token

_SHORTEST_MENDED = 4
_SHORT = 5
_TWO_SLIPS_FROM = 9  # letters


class Speller:
    def __init__(
        self,
        knowledge: Knowledge,
        spellings: Spellings,
        asked: Collection[str],
        real: Set[str],
        sounds: Mapping[str, Sequence[str]],
    ) -> None:
        """`asked` are the words that questions use, and `real` all the language's words."""
        self._knowledge = knowledge
        self._spellings = spellings
        self._asked = list(asked)
        self._real = real
        self._sounds = sounds

    def mend(self, tokens: Sequence[Token]) -> list[Token]:
        strange = {token.word for token in tokens if self._is_strange(token)}
        strange -= {name.key for name in self._knowledge.named(strange)}
        return [self._mended(token) if token.word in strange else token for token in tokens]

    def _is_strange(self, token: Token) -> bool:
        word = token.word
        return (
            len(word) >= _SHORTEST_MENDED
            and word.isalpha()
            and token.text.isalpha()
            and self._real.isdisjoint((word, word[:-1] if word.endswith("s") else word))
            and not self._spellings.is_local_word(word)
        )

    @cached_property
    def _by_ear(self) -> dict[str, str]:
        return {self._as_heard(word): word for word in self._asked}

    def _as_heard(self, word: str) -> str:
        """ "Farmacy" and "pharmacy" come out alike."""
        for plain, spellings in self._sounds.items():
            for spelling in spellings:
                word = word.replace(spelling, plain)
        return "".join(letter for letter, _ in groupby(word))

    def _mended(self, token: Token) -> Token:
        word = token.word
        # A short word with no capital is slang more often than it is a name.
        names = self._spellings.likely_words if token.capital or len(word) > _SHORT else []
        if by_ear := self._by_ear.get(self._as_heard(word)):
            return replace(token, word=by_ear)
        slips = 1 + (len(word) >= _TWO_SLIPS_FROM)
        near = [
            (distance, rank, abs(len(other) - len(word)), other)
            for rank, words in enumerate(
                (names, self._asked) if token.capital else (self._asked, names)
            )
            for other, distance, _ in process.extract(
                word, words, scorer=OSA.distance, score_cutoff=slips
            )
            if other[0] == word[0]  # typists seldom miss the first letter; other words often do
        ]
        return replace(token, word=min(near, key=lambda each: each[:3])[3]) if near else token
