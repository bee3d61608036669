"""Sentence embeddings, from MiniLM in int8."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from firmware_app.neural.session import open_session
from firmware_app.neural.word_pieces import load_word_pieces

Vectors = NDArray[np.float32]

DIMENSIONS = 384
_BATCH = 32


class Embedder:
    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder / "model_quantized.onnx")
        self._tokenizer = load_word_pieces(folder / "tokenizer.json")

    def embed(self, sentences: Sequence[str]) -> Vectors:
        """Unit vectors. Sentences of one length run together, so that none needs padding."""
        encoded = [self._tokenizer.encode(sentence, padding=None).ids for sentence in sentences]
        vectors = np.empty((len(sentences), DIMENSIONS), np.float32)
        by_length = sorted(range(len(encoded)), key=lambda row: len(encoded[row]))
        for _, group in groupby(by_length, key=lambda row: len(encoded[row])):
            rows = list(group)
            for start in range(0, len(rows), _BATCH):
                batch = rows[start : start + _BATCH]
                vectors[batch] = self._mean_states(np.array([encoded[row] for row in batch]))
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def _mean_states(self, ids: NDArray[np.int64]) -> Vectors:
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        states: Vectors = self._session.run(None, inputs)[0].mean(axis=1)
        return states
