"""The part of Whisper's vocabulary that English speech about places needs."""

import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray
from tokenizers import CompiledTokenizer, Tokenizer

from firmware_app.messages import DamagedAssetError
from firmware_app.neural.arrays import load_array

Tokens = tuple[int, ...]

_SPECIAL = "<|startoftranscript|><|en|><|transcribe|><|notimestamps|><|nocaptions|><|endoftext|>"
PROMPT: Tokens = (0, 1, 2, 3)
NO_SPEECH = 4
END = 5  # The special tokens are numbered first, in the order above.

# Without brackets and notes, Whisper cannot write tags such as "[music]".
_WRITABLE = re.compile(r" ?[A-Za-zÀ-ɏ0-9'.,?!&%$€£:-]*")


def choose_tokens(tokenizer: Path, suppressed: Iterable[int]) -> NDArray[np.int32]:
    """The tokenizer's numbers for the tokens that are kept."""
    compiled = _open_tokenizer(tokenizer)
    special = list(compiled.encode(_SPECIAL, add_special_tokens=False).ids)
    ordinary = sorted(set(range(special[END])) - set(suppressed))
    latin = [token for token in ordinary if _WRITABLE.fullmatch(compiled.decode([token]))]
    return np.array(special + latin, np.int32)


class Vocabulary:
    """Text to the kept tokens, numbered from zero, and back."""

    def __init__(self, folder: Path) -> None:
        self._tokenizer = _open_tokenizer(folder / "tokenizer.json")
        self._originals = load_array(folder / "tokens.npy")
        self._numbers = np.full(self._originals.max() + 1, -1)
        self._numbers[self._originals] = np.arange(len(self._originals))

    def encode(self, text: str) -> Tokens:
        """Letters outside the vocabulary are transliterated, and other signs left out."""
        tokens = self._encode(text)
        if -1 in tokens:
            tokens = self._encode(anyascii(text))
        return tuple(token for token in tokens if token > END)

    def decode(self, tokens: Tokens) -> str:
        return self._tokenizer.decode(self._originals[list(tokens)].tolist()).strip()

    def _encode(self, text: str) -> list[int]:
        originals = self._tokenizer.encode(f" {text}", add_special_tokens=False).ids
        return list(self._numbers.take(originals, mode="clip").tolist())


def _open_tokenizer(path: Path) -> CompiledTokenizer:
    try:
        return Tokenizer.from_file(str(path)).compile()
    except (OSError, ValueError) as error:
        raise DamagedAssetError(path) from error
