"""A streaming transducer behind the engine interface."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np
import sherpa_onnx
from anyascii import anyascii

from firmware_app.messages import SAMPLE_RATE, GuidepostError, Samples
from firmware_app.neural.session import open_session
from firmware_app.speech.engine import Decoding, Hypothesis

_FLUSH = np.zeros(SAMPLE_RATE * 2 // 3, np.float32)  # the encoder looks ahead, in whole chunks
_WORD = re.compile(r"[A-Za-z']+")


class Transducer:
    def __init__(
        self, files: Mapping[str, Path], threads: int, nearby_names: Callable[[], Sequence[str]]
    ) -> None:
        lines = files["tokens"].read_text(encoding="utf-8").splitlines()
        pieces = [line.split()[0] for line in lines if line.strip()]
        letters = "".join(piece for piece in pieces if not piece.startswith("<"))
        self._letters, self._capitals = set(letters + " "), letters.isupper()
        self._nearby_names = nearby_names
        # Hotwords are split into pieces by frequency, which few models publish. Pieces are
        # listed commonest first, so Zipf's law stands in.
        with NamedTemporaryFile("w", encoding="utf-8") as frequencies:
            for rank, piece in enumerate(pieces):
                print(piece, -math.log(10 * (rank + 1)), sep="\t", file=frequencies, flush=True)
            self._recogniser = sherpa_onnx.OnlineRecognizer.from_transducer(
                **{job: str(file) for job, file in files.items()},
                num_threads=threads,
                decoding_method="modified_beam_search",  # the only one that takes hotwords
                modeling_unit="bpe",
                bpe_vocab=frequencies.name,
            )
        described = open_session(files["decoder"]).get_modelmeta().custom_metadata_map
        if len(pieces) < int(described.get("vocab_size", 0)):
            raise GuidepostError(f"{files['tokens'].name} has too few tokens for this model")

    def decode(self, samples: Samples) -> Decoding:
        text = self.stream().update(np.concatenate([samples, _FLUSH]))
        return Decoding((Hypothesis(text),) if text else ())

    def stream(self) -> "TransducerStream":
        return TransducerStream(self._recogniser, self._hotwords())

    def _hotwords(self) -> str | None:
        """In the model's own letters. To sherpa-onnx, "/" and ":" in a name would be syntax."""
        names = (" ".join(_WORD.findall(anyascii(name))) for name in self._nearby_names())
        spelt = (name.upper() if self._capitals else name for name in names)
        cased = (name if set(name) <= self._letters else name.lower() for name in spelt)
        return "/".join(name for name in cased if name and set(name) <= self._letters) or None


class TransducerStream:
    """Each frame is decoded once, so an update costs the same however long the question."""

    def __init__(self, recogniser: sherpa_onnx.OnlineRecognizer, hotwords: str | None) -> None:
        self._recogniser = recogniser
        self._stream = recogniser.create_stream(hotwords)
        self._fed = 0

    def update(self, samples: Samples) -> str:
        self._stream.accept_waveform(SAMPLE_RATE, samples[self._fed :])
        self._fed = len(samples)
        while self._recogniser.is_ready(self._stream):
            self._recogniser.decode_stream(self._stream)
        text: str = self._recogniser.get_result(self._stream)
        return text.capitalize() if text.isupper() else text
