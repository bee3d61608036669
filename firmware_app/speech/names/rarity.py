"""How rare a word is in English at large."""

import math
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from firmware_app.speech.whisper.vocabulary import Vocabulary

Rarity = Callable[[str], float]

_ZIPF_TOTAL = 6.0


def load_rarity(folder: Path) -> Rarity:
    """Minus the log-probability of any text, from a Whisper folder's vocabulary.

    Byte-pair tokens are numbered by frequency, so Zipf's law prices them with no corpus.
    """
    vocabulary = Vocabulary(folder)

    @lru_cache(maxsize=20_000)
    def rarity(text: str) -> float:
        return sum(math.log(_ZIPF_TOTAL * (token + 1)) for token in vocabulary.encode(text))

    return rarity
