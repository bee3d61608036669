"""Moonshine behind the engine interface."""

import base64
import io
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np
import sherpa_onnx

from firmware_app.messages import SAMPLE_RATE, Samples
from firmware_app.speech.engine import Decoding, Hypothesis

_SHORTEST = SAMPLE_RATE // 10  # the encoder's convolutions fail on less
_LONG_TOKEN = 128


class Moonshine:
    """It keeps nothing between updates, so it is its own stream."""

    def __init__(self, files: Mapping[str, Path], threads: int) -> None:
        listing = files["tokens"].read_bytes()
        if files["tokens"].suffix == ".bin":
            numbered = enumerate(_unpack_tokens(listing))
            listing = b"".join(b"%b %d\n" % (base64.b64encode(t), n) for n, t in numbered if t)
        with NamedTemporaryFile() as tokens:
            Path(tokens.name).write_bytes(listing)
            self._recogniser = sherpa_onnx.OfflineRecognizer.from_moonshine_v2(
                str(files["encoder"]), str(files["decoder"]), tokens.name, threads
            )

    def decode(self, samples: Samples) -> Decoding:
        text = self.update(samples)
        return Decoding((Hypothesis(text),) if text else ())

    def stream(self) -> "Moonshine":
        return self

    def update(self, samples: Samples) -> str:
        stream = self._recogniser.create_stream()
        stream.accept_waveform(SAMPLE_RATE, np.pad(samples, (0, max(_SHORTEST - len(samples), 0))))
        self._recogniser.decode_stream(stream)
        return str(stream.result.text).strip()


def _unpack_tokens(packed: bytes) -> Iterator[bytes]:
    """The makers' own tokenizer.bin: each token follows its length, in one byte or two."""
    file = io.BytesIO(packed)
    while first := file.read(1):
        length = first[0]
        if length >= _LONG_TOKEN:
            length += (file.read(1)[0] - 1) * _LONG_TOKEN
        yield file.read(length)
