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
_KEY_ROWS = "qwertyuiop asdfghjkl zxcvbnm"
_VOWELS = set("aeiou")


class Speller:
    def __init__(
        self,
        knowledge: Knowledge,
        spellings: Spellings,
        asked: Collection[str],
        real: Set[str],
        sounds: Mapping[str, Sequence[str]],
        idle: Collection[str],
    ) -> None:
        """`asked` are the words that questions use, and `real` all the language's words."""
        self._knowledge = knowledge
        self._spellings = spellings
        self._asked = list(asked)
        self._telling = [word for word in asked if word not in idle]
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
        # A word with a capital is not a slip for a small one: Ikea is no "idea".
        sources = (names, self._telling) if token.capital else (self._asked, names)
        near = [
            (distance, rank, abs(len(other) - len(word)), other)
            for rank, words in enumerate(sources)
            for other, distance, _ in process.extract(
                word, words, scorer=OSA.distance, score_cutoff=slips
            )
            if _may_be_a_slip(word, other)
        ]
        return replace(token, word=min(near, key=lambda each: each[:3])[3]) if near else token


def _may_be_a_slip(word: str, meant: str) -> bool:
    """Typists seldom miss the first letter. A short word is one letter away from many others, so
    that letter must be a neighbouring key or another vowel: "trad" is no slip for "tram".
    """
    if word[0] != meant[0]:
        return False
    if len(word) > _SHORTEST_MENDED or len(word) != len(meant):
        return True
    wrong = [(typed, right) for typed, right in zip(word, meant, strict=True) if typed != right]
    if len(wrong) != 1:  # two letters swapped
        return True
    pair = "".join(wrong[0])
    return pair in _KEY_ROWS or pair[::-1] in _KEY_ROWS or set(pair) <= _VOWELS
