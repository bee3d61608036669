"""A wake phrase: how it may be written, how it sounds, and whether it is safe."""

import re
from collections.abc import Sequence

from anyascii import anyascii
from rapidfuzz.distance import Levenshtein

from firmware_app.language.phonemes import VOWELS, blurred, english_phones
from firmware_app.messages import GuidepostError

_WORD = re.compile(r"[A-Za-z0-9][A-Za-z0-9']*")
_MOST_CHARACTERS = 60
_MOST_SOUNDS = 30  # about three seconds
_SAFE_SOUNDS, _SAFE_SYLLABLES = 6, 3
_SOUND_S = 0.1  # in unhurried speech


class Phrase:
    def __init__(self, text: str) -> None:
        too_long = GuidepostError("The wake phrase is too long: use about two to four words.")
        if len(text) > _MOST_CHARACTERS:
            raise too_long
        self._words = _WORD.findall(anyascii(text))
        self.text = " ".join(self._words)
        self.phones = english_phones(self.text.lower())
        if not self.phones:
            raise GuidepostError(f"The wake phrase needs words that can be said, not {text!r}.")
        if len(self.phones) > _MOST_SOUNDS:
            raise too_long

    @property
    def seconds(self) -> float:
        return len(self.phones) * _SOUND_S

    @property
    def spellings(self) -> list[str]:
        """Whisper chooses its own capitals, and may put a comma after a greeting."""
        first, *rest = lower = [word.lower() for word in self._words]
        found = [" ".join(lower), self.text[0].upper() + self.text[1:]]
        found += [
            f"{first.capitalize()}{gap}{' '.join(others)}".rstrip(", ")
            for gap in (" ", ", ")
            for others in (rest, map(str.capitalize, rest))
        ]
        return list(dict.fromkeys(found))

    @property
    def warning(self) -> str | None:
        syllables = sum(phone in VOWELS for phone in self.phones)
        if len(self.phones) >= _SAFE_SOUNDS and syllables >= _SAFE_SYLLABLES:
            return None
        return (
            f"The wake phrase {self.text!r} is too short to be safe: passing talk may wake the "
            "kiosk. Use three syllables or more."
        )

    def find_in(self, words: Sequence[str]) -> tuple[int, int]:
        """The run of words that sounds most like the phrase, as the bounds of a slice."""
        sounds = [english_phones(" ".join(_WORD.findall(anyascii(word)))) for word in words]
        runs = (
            (self._edits("".join(sounds[first:last])), first, last)
            for first in range(len(words))
            for last in range(first + 1, len(words) + 1)
        )
        return min(runs, default=(0, 0, 0))[1:]

    def _edits(self, phones: str) -> int:
        """Mistaking a sound for a similar one counts once, and any other edit twice."""
        edits = Levenshtein.distance(phones, self.phones)
        return edits + Levenshtein.distance(blurred(phones), blurred(self.phones))
