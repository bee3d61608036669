"""How alike texts are in meaning."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from firmware_app.neural.embedding import Embedder, Vectors

_MOST_REMEMBERED = 3000  # vectors, of 1.5 kB


class Similarity:
    def __init__(self, embedder: Embedder) -> None:
        # Each is embedded alone, since an int8 model's output varies with its batch.
        self._vector = lru_cache(_MOST_REMEMBERED)(lambda text: embedder.embed([text])[0])

    def cosines(self, ours: Sequence[str], theirs: Sequence[str]) -> Vectors:
        """With a row for each of ours."""
        rows, columns = (np.array([*map(self._vector, each)]) for each in (ours, theirs))
        cosines: Vectors = rows @ columns.T
        return cosines
