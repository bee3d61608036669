"""The byte-pair tokens of Whisper and RoBERTa.

The tokenizers library takes 40 MiB and 0.1 s to load each of them, and this a fifth of that.
"""

import json
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from firmware_app.messages import DamagedAssetError

_WORD = re.compile(  # a run is cut at 64, since merging takes the square of its length
    r"'(?:[stmd]|re|ve|ll)| ?[^\W\d_]{1,64}| ?\d{1,64}| ?(?:[^\s\w]|_){1,64}|\s{1,64}(?!\S)|\s"
)
# A tokenizer.json shows each byte as a printable sign.
_PRINTABLE = {*range(33, 127), *range(161, 173), *range(174, 256)}
_BYTES = dict(enumerate(sorted(set(range(256)) - _PRINTABLE), 256))


def write_byte_pairs(tokenizer: Path, target: Path) -> dict[str, int]:
    """From a published tokenizer.json. Returns its special tokens, which no text encodes to."""
    published = json.loads(tokenizer.read_bytes())
    tokens, merges = published["model"]["vocab"], published["model"]["merges"]
    ranks = {"".join(merge).replace(" ", ""): rank for rank, merge in enumerate(merges)}
    pieces = sorted(tokens, key=tokens.get)
    listing = {
        "pieces": [piece.translate(_BYTES) for piece in pieces],
        "ranks": [ranks.get(piece, len(ranks)) for piece in pieces],
    }
    target.write_text(json.dumps(listing, separators=(",", ":")))
    return {token["content"]: token["id"] for token in published["added_tokens"]}


def load_byte_pairs(path: Path) -> "BytePairs":
    """Models with the same tokens share one."""
    try:
        return _shared(path.read_bytes())
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise DamagedAssetError(path) from error


class BytePairs:
    """Each piece is bytes, held as Latin-1."""

    def __init__(self, listing: bytes) -> None:
        tables = json.loads(listing)
        self._ranks = np.array(tables.pop("ranks"), np.int32)
        self._pieces: list[str] = tables["pieces"]
        self._tokens = dict(zip(self._pieces, range(len(self._ranks)), strict=True))
        self._word = lru_cache(maxsize=2000)(self._merge)

    def __len__(self) -> int:
        return len(self._pieces)

    def encode(self, text: str) -> list[int]:
        return [token for word in _WORD.findall(text) for token in self._word(word)]

    def decode(self, tokens: Iterable[int]) -> str:
        joined = "".join([self._pieces[token] for token in tokens])
        return joined.encode("latin-1").decode(errors="replace")

    def _merge(self, word: str) -> list[int]:
        """Joins the pair that makes the commonest piece, until no pair makes one."""
        parts, tokens = list(word.encode(errors="replace").decode("latin-1")), self._tokens
        while joins := [
            (self._ranks.item(tokens[left + right]), at)
            for at, (left, right) in enumerate(pairwise(parts))
            if left + right in tokens
        ]:
            _, at = min(joins)
            parts[at : at + 2] = [parts[at] + parts[at + 1]]
        return [tokens[part] for part in parts]


_shared = cache(BytePairs)
