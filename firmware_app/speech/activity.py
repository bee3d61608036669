"""Tells speech from silence and noise, with Silero's detector."""

from functools import cache

import numpy as np

from firmware_app.messages import SAMPLE_RATE, Samples
from firmware_app.neural.session import open_session
from firmware_app.settings.paths import Paths
from firmware_app.speech.loudness import without_quiet_ends

_WINDOW = 512
_CONTEXT = 64  # samples before each window that the model wants
_STARTS, _GOES_ON = 0.4, 0.25  # probabilities of speech
_WINDOWS_TO_START = 3  # a click is shorter, and "no" is longer
_WINDOWS_TO_STOP = 2
_RATE = np.array(SAMPLE_RATE)
_MARGIN = SAMPLE_RATE // 2  # the detector is late for soft beginnings and early for soft ends
_RUN_UP = SAMPLE_RATE // 4
_PEAK = 0.5
_MOST_GAIN = 30

# One for all streams. Through sherpa-onnx, which has its own onnxruntime, they took 40 MiB more.
_open_silero = cache(open_session)


class VoiceActivity:
    """Follows one stream of audio, fed in pieces of any size."""

    def __init__(self, paths: Paths) -> None:
        self._model = _open_silero(paths.downloads / "silero-vad" / "silero_vad.onnx")
        self.reset()

    def reset(self) -> None:
        self._memory = np.zeros((2, 1, 128), np.float32)
        self._speaking = False
        self._dissent = 0  # windows that say otherwise
        self._waiting: Samples = np.zeros(0, np.float32)
        self._judged = 0  # samples, as are the two below
        self._speech_start: int | None = None
        self._speech_end = 0

    def feed(self, samples: Samples) -> None:
        self._waiting = np.concatenate([self._waiting, samples], dtype=np.float32)
        while len(self._waiting) >= _CONTEXT + _WINDOW:
            self._judge(self._waiting[: _CONTEXT + _WINDOW])
            if self._speaking:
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
        ending = lifted[-_MARGIN - _RUN_UP :]
        to_the_end = self._find_speech(ending, after=max(len(ending) - _MARGIN + 2 * _WINDOW, 0))
        self._find_speech(lifted, after=0 if to_the_end else len(lifted))
        if self._speech_start is None:
            return samples[:0]
        end = len(samples) if to_the_end else self._speech_end + _MARGIN
        return without_quiet_ends(samples[max(self._speech_start - _MARGIN, 0) : end])

    def _find_speech(self, samples: Samples, after: int) -> bool:
        """Judges a new stream, but only until there is speech later than sample `after`."""
        self.reset()
        for start in range(0, len(samples), _WINDOW):
            self.feed(samples[start : start + _WINDOW])
            if self._speech_end > after:
                return True
        return False

    def _judge(self, window: Samples) -> None:
        inputs = {"input": window[None], "state": self._memory, "sr": _RATE}
        output, self._memory = self._model.run(None, inputs)
        probability = output.item()
        if (probability > _STARTS) == self._speaking:
            self._dissent = 0
        elif not self._speaking or probability <= _GOES_ON:
            self._dissent += 1
        if self._dissent == (_WINDOWS_TO_STOP if self._speaking else _WINDOWS_TO_START):
            self._speaking, self._dissent = not self._speaking, 0
