"""Stand-ins for the silence that pads a short question to Whisper's 30 seconds.

Whisper loops when the padding is cut off, yet the padding's keys and values hardly depend on
the speech. So each attention head gets a few cluster means in their place, each weighted by
the number of positions that it stands for.
"""

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from firmware_app.neural.arrays import load_array

POSITIONS = 1500
_FIRST_POOLED = 110  # the clips that are pooled must end before this position
_CLUSTERS = 64
_ROUNDS = 8


@dataclass(frozen=True)
class Padding:
    """Axis 0 is the attention layer: the encoder's own, then the decoder's over the audio."""

    keys: NDArray[np.float32]  # [layer, head, cluster, head width]
    values: NDArray[np.float32]
    clusters: NDArray[np.uint8]  # [layer, head, position]: the cluster of each position

    @classmethod
    def pool(cls, keys: NDArray[np.float32], values: NDArray[np.float32]) -> "Padding":
        """From [layer, head, position, head width], averaged over full passes on a few clips."""
        keys, values = keys[:, :, _FIRST_POOLED:], values[:, :, _FIRST_POOLED:]
        count = keys.shape[2]
        clusters = np.broadcast_to(np.arange(count) * _CLUSTERS // count, keys.shape[:3])
        for _ in range(_ROUNDS):
            means = _means(keys, clusters)
            nearness = keys @ means.swapaxes(2, 3) - (means**2).sum(axis=3)[:, :, None] / 2
            clusters = nearness.argmax(axis=3)
        everywhere = np.pad(clusters, ((0, 0), (0, 0), (_FIRST_POOLED, 0)), mode="edge")
        return cls(_means(keys, clusters), _means(values, clusters), everywhere.astype(np.uint8))

    @classmethod
    def load(cls, folder: Path) -> "Padding":
        return cls(*(load_array(folder / f"padding-{field.name}.npy") for field in fields(cls)))

    def save(self, folder: Path) -> None:
        for field in fields(self):
            np.save(folder / f"padding-{field.name}.npy", getattr(self, field.name))

    def bias(self, real: int) -> NDArray[np.float32]:
        """[layer, head, 1, stand-ins and then `real` positions]: the log of each one's weight."""
        layers, heads, size, _ = self.keys.shape
        offsets = np.arange(layers * heads).reshape(layers, heads, 1) * size
        stood_for = (self.clusters[:, :, real:] + offsets).ravel()
        counts = np.bincount(stood_for, minlength=layers * heads * size)
        bias = np.zeros((layers, heads, 1, size + real), np.float32)
        bias[..., :size] = np.log(counts + 1e-20).reshape(layers, heads, 1, size)
        return bias


def _means(rows: NDArray[np.float32], clusters: NDArray[np.int64]) -> NDArray[np.float32]:
    members = (clusters[:, :, None] == np.arange(_CLUSTERS)[:, None]).astype(np.float32)
    return np.asarray(members @ rows / np.maximum(members.sum(axis=3, keepdims=True), 1))
