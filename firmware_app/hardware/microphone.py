"""Microphones. None of their methods blocks."""

import time
from typing import Protocol

import numpy as np

from firmware_app.hardware.child import AudioChild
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
        self._capture = AudioChild("microphone", "capture", name)
        self.read()  # starts it

    @property
    def working(self) -> bool:
        return not self.fault

    @property
    def fault(self) -> str:
        return self._capture.fault

    def read(self) -> Samples:
        return np.frombuffer(self._capture.read(), np.float32)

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
