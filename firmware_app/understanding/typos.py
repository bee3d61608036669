"""Mends typing errors, one word at a time."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rapidfuzz import process
from rapidfuzz.distance import OSA

from firmware_app.knowledge.spelling import Spellings
from firmware_app.knowledge.store import Knowledge
from firmware_app.understanding.tokens import Token

_SHORTEST_MENDED = 4
_TWO_SLIPS_FROM = 9  # letters


class Speller:
    def __init__(
        self,
        knowledge: Knowledge,
        spellings: Spellings,
        asked: Collection[str],
        real: Collection[str],
    ) -> None:
        """`asked` are the words that questions use, and `real` all the language's words."""
        self._knowledge = knowledge
        self._spellings = spellings
        self._asked = list(asked)
        self._real = real

    def mend(self, tokens: Sequence[Token]) -> list[Token]:
        strange = {token.word for token in tokens if self._is_strange(token)}
        strange -= {name.key for name in self._knowledge.named(strange)}
        return [self._mended(token) if token.word in strange else token for token in tokens]

    def _is_strange(self, token: Token) -> bool:
        word = token.word
        return (
            len(word) >= _SHORTEST_MENDED
            and word.isalpha()
            and not token.possessive
            and word not in self._real
            and not self._spellings.is_local_word(word)
        )

    def _mended(self, token: Token) -> Token:
        names = self._spellings.likely_words
        slips = 1 + (len(token.word) >= _TWO_SLIPS_FROM)
        matches = [
            match
            for words in ((names, self._asked) if token.capital else (self._asked, names))
            if (
                match := process.extractOne(
                    token.word, words, scorer=OSA.distance, score_cutoff=slips
                )
            )
        ]
        if not matches:
            return token
        word, _, _ = min(matches, key=lambda match: match[1])
        return replace(token, word=word)
