"""Tells speech from silence and noise, with Silero's detector."""

import numpy as np
import sherpa_onnx

from firmware_app.messages import SAMPLE_RATE, Samples
from firmware_app.neural.session import open_session
from firmware_app.settings.paths import Paths

_WINDOW = 512
_THRESHOLD = 0.4
_SHORTEST_SPEECH_S = 0.06  # a click is shorter, and "no" is longer
_SHORTEST_SILENCE_S = 0.03
_MARGIN = SAMPLE_RATE // 2  # the detector is late for soft beginnings and early for soft ends
_RUN_UP = SAMPLE_RATE // 4
_PEAK = 0.5
_MOST_GAIN = 30


class VoiceActivity:
    """Follows one stream of audio, fed in pieces of any size."""

    def __init__(self, paths: Paths) -> None:
        model = paths.downloads / "silero-vad" / "silero_vad.onnx"
        open_session(model)  # sherpa-onnx would end the process over a damaged file
        silero = sherpa_onnx.SileroVadModelConfig(
            str(model), _THRESHOLD, _SHORTEST_SILENCE_S, _SHORTEST_SPEECH_S, _WINDOW
        )
        config = sherpa_onnx.VadModelConfig(silero, sample_rate=SAMPLE_RATE, num_threads=1)
        self._model = sherpa_onnx.VadModel.create(config)
        self.reset()

    def reset(self) -> None:
        self._model.reset()
        self._waiting: Samples = np.zeros(0, np.float32)
        self._judged = 0  # samples, as are the two below
        self._speech_start: int | None = None
        self._speech_end = 0

    def feed(self, samples: Samples) -> None:
        self._waiting = np.concatenate([self._waiting, samples])
        size = self._model.window_size()  # a window, and some context before it
        while len(self._waiting) >= size:
            if self._model.is_speech(self._waiting[:size].tolist()):
                if self._speech_start is None:
                    self._speech_start = self._judged
                self._speech_end = self._judged + _WINDOW
            self._judged += _WINDOW
            self._waiting = self._waiting[_WINDOW:]

    @property
    def heard_speech(self) -> bool:
        return self._speech_start is not None

    @property
    def silence_s(self) -> float:
        """Since the last speech, or else since the reset."""
        return (self._judged - self._speech_end) / SAMPLE_RATE

    def speech_in(self, samples: Samples) -> Samples:
        """A whole recording less its silent ends: empty if nobody speaks. Resets the stream."""
        lifted = samples * (_PEAK / max(float(np.abs(samples).max(initial=0)), _PEAK / _MOST_GAIN))
        # Most recordings have speech near their end, and then the middle need not be judged.
        self.reset()
        self.feed(lifted[-_MARGIN - _RUN_UP :])
        to_the_end = self.heard_speech and self.silence_s * SAMPLE_RATE < _MARGIN - 2 * _WINDOW
        self.reset()
        for start in range(0, len(lifted), _WINDOW):
            self.feed(lifted[start : start + _WINDOW])
            if to_the_end and self.heard_speech:
                break
        if self._speech_start is None:
            return samples[:0]
        end = len(samples) if to_the_end else self._speech_end + _MARGIN
        return samples[max(self._speech_start - _MARGIN, 0) : end]
