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
    def working(self) -> bool: ...

    @property
    def fault(self) -> str:
        """Why it is not working."""

    def read(self) -> Samples:
        """All that has arrived since the last call."""

    def close(self) -> None: ...


class PortAudioMicrophone:
    def __init__(self, name: str) -> None:
        self._capture = AudioProcess("microphone", "capture", name)
        self._unread = b""
        self._format: tuple[int, int] | None = None  # rate and channels, told by each new process
        self.read()  # starts it

    @property
    def working(self) -> bool:
        return not self.fault

    @property
    def fault(self) -> str:
        return self._capture.fault

    def read(self) -> Samples:
        arrived = self._unread + self._capture.read()
        if not self._capture.flowing:
            self._unread, self._format = b"", None
            return np.zeros(0, np.float32)
        if self._format is None:
            self._format, arrived = FORMAT.unpack_from(arrived), arrived[FORMAT.size :]
            self._resampler = soxr.ResampleStream(self._format[0], SAMPLE_RATE, 1)
        channels = self._format[1]
        whole = len(arrived) - len(arrived) % (2 * channels)
        frames, self._unread = np.frombuffer(arrived[:whole], np.int16), arrived[whole:]
        mono = frames.reshape(-1, channels).mean(axis=1, dtype=np.float32) / 32768
        return np.asarray(self._resampler.resample_chunk(mono))

    def close(self) -> None:
        self._capture.close()


class SimulatedMicrophone:
    """Delivers what it is given to play in real time, and silence otherwise."""

    def __init__(self) -> None:
        self.working = True
        self.play(np.zeros(0, np.float32))

    @property
    def fault(self) -> str:
        return "" if self.working else "no audio arrives"

    def play(self, samples: Samples) -> None:
        self._samples, self._started, self._delivered = samples, time.monotonic(), 0

    def read(self) -> Samples:
        start = self._delivered
        self._delivered = int((time.monotonic() - self._started) * SAMPLE_RATE)
        due = self._samples[start : self._delivered]
        return np.pad(due, (0, self._delivered - start - len(due)))

    def close(self) -> None:
        self.working = False
