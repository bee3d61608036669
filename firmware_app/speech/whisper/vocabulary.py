"""The part of Whisper's vocabulary that English speech about places needs."""

import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray

from firmware_app.messages import DamagedAssetError
from firmware_app.neural.arrays import load_array
from firmware_app.neural.byte_pairs import load_byte_pairs, write_byte_pairs

Tokens = tuple[int, ...]

_SPECIAL = ("startoftranscript", "en", "transcribe", "notimestamps", "nocaptions", "endoftext")
PROMPT: Tokens = (0, 1, 2, 3)
NO_SPEECH = 4
END = 5  # The special tokens are numbered first, in the order above.

# Without brackets and notes, Whisper cannot write tags such as "[music]".
_WRITABLE = re.compile(r" ?[A-Za-zÀ-ɏ0-9'.,?!&%$€£:-]*")


def write_vocabulary(tokenizer: Path, suppressed: Iterable[int], folder: Path) -> NDArray[np.int32]:
    """Returns the tokenizer's numbers for the tokens that are kept."""
    added = write_byte_pairs(tokenizer, folder / "pieces.json")
    pairs = load_byte_pairs(folder / "pieces.json")
    special = [added[f"<|{name}|>"] for name in _SPECIAL]
    ordinary = sorted(set(range(special[END])) - set(suppressed))
    latin = [token for token in ordinary if _WRITABLE.fullmatch(pairs.decode([token]))]
    tokens = np.array(special + latin, np.int32)
    np.save(folder / "tokens.npy", tokens)
    return tokens


class Vocabulary:
    """Text to the kept tokens, numbered from zero, and back."""

    def __init__(self, folder: Path) -> None:
        self._pairs = load_byte_pairs(folder / "pieces.json")
        self._originals = load_array(folder / "tokens.npy")
        ordinary = self._originals.ravel()[END + 1 :]
        rising = ordinary.dtype == np.int32 and len(ordinary) and (np.diff(ordinary) > 0).all()
        if not (rising and ordinary.min() >= 0 and ordinary.max() < len(self._pairs)):
            raise DamagedAssetError(folder / "tokens.npy")
        self._numbers = np.full(len(self._pairs), -1, np.int32)
        self._numbers[ordinary] = np.arange(END + 1, len(self._originals))

    def encode(self, text: str) -> Tokens:
        """Letters outside the vocabulary are transliterated, and other signs left out."""
        tokens = self._encode(text)
        if -1 in tokens:
            tokens = self._encode(anyascii(text))
        return tuple(token for token in tokens if token > END)

    def decode(self, tokens: Tokens) -> str:
        return self._pairs.decode(self._originals.item(n) for n in tokens if n > END).strip()

    def _encode(self, text: str) -> list[int]:
        return [self._numbers.item(token) for token in self._pairs.encode(f" {text}")]
