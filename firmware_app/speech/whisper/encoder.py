"""Audio to the keys and values that the decoder attends to."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from firmware_app.messages import Samples
from firmware_app.neural.session import open_session
from firmware_app.speech.whisper.padding import POSITIONS, Padding
from firmware_app.speech.whisper.spectrum import HOP, log_mel

Tensors = dict[str, NDArray[np.float32]]

_REAL_PADDING = 12  # positions of true silence that mark the end of the speech
_PARTS = ("keys", "values")


class Encoded(NamedTuple):
    attention: Tensors  # the decoder's audio inputs
    frames: NDArray[np.float32]  # the last layer's output for each 40 ms of the audio


class Encoder:
    def __init__(self, folder: Path, threads: int) -> None:
        self._session = open_session(folder / "encoder.onnx", threads)
        given = [value for value in self._session.get_inputs() if "own_keys" in value.name]
        self._layers = len(given)
        self._heads, _, self._head_width = given[0].shape

    def encode(self, samples: Samples, padding: Padding | None) -> Encoded:
        """With no `padding`, this is the full 30 s pass."""
        names = [f"audio_{part}{layer}" for part in _PARTS for layer in range(self._layers)]
        (states, *results), bias = self._run(samples, padding, ["states", *names])
        biases = {f"audio_bias{layer}": rows for layer, rows in enumerate(bias[self._layers :])}
        count = min(len(samples) // (4 * HOP) + 1, len(states) // 2)
        frames = states[: 2 * count].reshape(count, -1)
        return Encoded(dict(zip(names, results, strict=True)) | biases, frames)

    def pool_padding(self, clips: Iterable[Samples]) -> Padding:
        names = [name for part in _PARTS for name in self._attention_names(part)]
        total, count = np.zeros((len(names), self._heads, POSITIONS, self._head_width), "f"), 0
        for clip in clips:
            for layer, result in zip(total, self._run(clip, None, names)[0], strict=True):
                layer += result
            count += 1
        total /= count
        return Padding.pool(*np.split(total, 2))

    def _attention_names(self, part: str) -> list[str]:
        return [f"{role}_{part}{n}" for role in ("own", "audio") for n in range(self._layers)]

    def _run(
        self, samples: Samples, padding: Padding | None, outputs: list[str]
    ) -> tuple[list[NDArray[np.float32]], NDArray[np.float32]]:
        real = min(len(samples) // (2 * HOP) + _REAL_PADDING, POSITIONS) if padding else POSITIONS
        if padding is None:
            nothing = np.zeros((2 * self._layers, self._heads, 0, self._head_width), np.float32)
            padding = Padding(nothing, nothing, np.zeros(nothing.shape[:3], np.uint8))
        bias = padding.bias(real)
        inputs = {"spectrum": log_mel(samples, 2 * real)[None], "positions": np.arange(real)}
        inputs |= {f"own_bias{layer}": bias[layer] for layer in range(self._layers)}
        for part, stand_ins in zip(_PARTS, (padding.keys, padding.values), strict=True):
            names = (f"given_{name}" for name in self._attention_names(part))
            inputs |= zip(names, stand_ins, strict=True)
        return self._session.run(outputs, inputs), bias
