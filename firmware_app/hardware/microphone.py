"""Microphones. None of their methods blocks."""

import time
from typing import Protocol

import numpy as np
import soxr

from firmware_app.hardware.audio.capture import FORMAT
from firmware_app.hardware.audio.process import AudioProcess
from firmware_app.messages import SAMPLE_RATE, Samples


class Microphone(Protocol):
    @property
    def fault(self) -> str:
        """Empty while it works."""

    def read(self) -> Samples:
        """All that has arrived since the last call."""

    def close(self) -> None: ...


class PortAudioMicrophone:
    def __init__(self, name: str) -> None:
        self._capture = AudioProcess("capture", name)
        self._unread = b""
        self._resampler: soxr.ResampleStream | None = None  # each new process tells its format
        self._channels = 1
        self.read()  # starts it

    @property
    def fault(self) -> str:
        return self._capture.fault

    def read(self) -> Samples:
        arrived = self._unread + self._capture.read()
        if not self._capture.flowing:
            self._unread, self._resampler = b"", None
            return np.zeros(0, np.float32)
        if self._resampler is None:
            rate, self._channels = FORMAT.unpack_from(arrived)
            self._resampler = soxr.ResampleStream(rate, SAMPLE_RATE, 1)
            arrived = arrived[FORMAT.size :]
        whole = len(arrived) - len(arrived) % (2 * self._channels)
        frames, self._unread = np.frombuffer(arrived[:whole], np.int16), arrived[whole:]
        mono = frames.reshape(-1, self._channels).mean(axis=1, dtype=np.float32) / 32768
        return np.asarray(self._resampler.resample_chunk(mono))

    def close(self) -> None:
        self._capture.close()
        self._resampler = None  # soxr prints a report of leaks if one is alive at exit


class SimulatedMicrophone:
    """Delivers what it is given to play in real time, and silence otherwise."""

    def __init__(self) -> None:
        self.fault = ""
        self.play(np.zeros(0, np.float32))

    def play(self, samples: Samples) -> None:
        self._samples, self._started, self._delivered = samples, time.monotonic(), 0

    def read(self) -> Samples:
        start = self._delivered
        self._delivered = int((time.monotonic() - self._started) * SAMPLE_RATE)
        due = self._samples[start : self._delivered]
        return np.pad(due, (0, self._delivered - start - len(due)))

    def close(self) -> None:
        self.fault = "it is closed"
