"""The blocks that transformers are made of, with int8 matrix products.

A sequence is a [positions, width] matrix with no batch axis. Blocks are named as in the
checkpoint, and the caller orders them, so pre-norm (Whisper) and post-norm (BERT) both fit.
"""

from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from firmware_app.messages import DamagedAssetError
from firmware_app.neural.graph import Graph

Floats = NDArray[np.float32]


class Checkpoint:
    """A safetensors file, read one tensor at a time."""

    def __init__(self, path: Path) -> None:
        try:
            self._file = cast(Any, safe_open(path, "np"))
        except (OSError, SafetensorError) as error:
            raise DamagedAssetError(path) from error
        self._names = set(self._file.keys())

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def __getitem__(self, name: str) -> Floats:
        return np.asarray(self._file.get_tensor(name), np.float32)


class Transformer(Graph):
    """A graph that takes its weights from a checkpoint."""

    def __init__(self, checkpoint: Checkpoint, width: int, heads: int) -> None:
        super().__init__()
        self.checkpoint = checkpoint
        self.width = width
        self.heads = heads
        self.head_width = width // heads

    def weights(self, name: str) -> tuple[str, str]:
        """A layer's weight and bias, left in float."""
        weight, bias = (self.checkpoint[f"{name}.{part}"] for part in ("weight", "bias"))
        return self.constant(weight), self.constant(bias)

    def norm(self, rows: str, name: str, epsilon: float = 1e-5) -> str:
        return self.apply("LayerNormalization", rows, *self.weights(name), epsilon=epsilon)

    def linear(self, rows: str, name: str) -> str:
        product = self.product(rows, self.checkpoint[f"{name}.weight"])
        if f"{name}.bias" not in self.checkpoint:
            return product
        return self.apply("Add", product, self.constant(self.checkpoint[f"{name}.bias"]))

    def feed_forward(self, rows: str, widen: str, narrow: str) -> str:
        return self.linear(self.apply("Gelu", self.linear(rows, widen)), narrow)

    def project(self, rows: str, name: str) -> str:
        """Queries, keys or values, as [heads, positions, head width]."""
        split = self.reshape(self.linear(rows, name), -1, self.heads, self.head_width)
        return self.apply("Transpose", split, perm=[1, 0, 2])

    def attend(self, queries: str, keys: str, values: str, bias: str, name: str) -> str:
        """Attention and its output layer `name`. `bias` is added to the scores."""
        scores = self.apply("FusedMatMul", queries, keys, transB=1, alpha=self.head_width**-0.5)
        shares = self.apply("Softmax", self.apply("Add", scores, bias))
        mixed = self.apply("Transpose", self.apply("MatMul", shares, values), perm=[1, 0, 2])
        return self.linear(self.reshape(mixed, -1, self.width), name)
