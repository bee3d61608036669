"""Microphones. None of their methods blocks."""

import logging
import os
import subprocess
import sys
import time
from contextlib import suppress
from typing import IO, Protocol

import numpy as np

from firmware_app.messages import SAMPLE_RATE, Samples

log = logging.getLogger(__name__)

_START_S = 5.0  # for Python and PortAudio to load on a slow board
_STALL_S = 1.5
_RETRY_S = 1.0
_PIPE_BYTES = 65_536


class Microphone(Protocol):
    @property
    def working(self) -> bool: ...

    def read(self) -> Samples:
        """All that has arrived since the last call."""

    def close(self) -> None: ...


class PortAudioMicrophone:
    """Judged only by whether audio arrives. When none does, capture is killed and started anew."""

    def __init__(self, name: str) -> None:
        self.working = True  # until shown otherwise
        self._name = name
        self._reported = ""
        self._last_words = b""
        self._deadline = 0.0  # for audio to arrive, or with no child, for the next to start
        self._child: subprocess.Popen[bytes] | None = None
        self._start()

    def read(self) -> Samples:
        now = time.monotonic()
        if self._child is None:
            if now >= self._deadline:
                self._start()
            return np.zeros(0, np.float32)
        ended = self._child.poll() is not None
        # Only the last words are kept, and a flood blocks on the pipe between reads.
        self._last_words = (self._last_words + _available(self._child.stderr))[-500:]
        if arrived := _available(self._child.stdout):
            if not self.working:
                log.info("The microphone works again.")
            self.working, self._reported, self._last_words = True, "", b""
            self._deadline = now + _STALL_S
        elif ended or now >= self._deadline:
            last_line = self._last_words.decode(errors="replace").strip().rpartition("\n")[2]
            self._fail(last_line if ended and last_line else "no audio arrives")
        return np.frombuffer(arrived, np.float32)  # a pipe never splits the child's small writes

    def close(self) -> None:
        if child := self._child:
            self._child = None
            child.kill()
            with suppress(subprocess.TimeoutExpired):  # stuck in a driver
                child.communicate(timeout=0.2)

    def _start(self) -> None:
        self._child = subprocess.Popen(
            [sys.executable, "-Pm", "firmware_app.hardware.capture", self._name],
            bufsize=0,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            process_group=0,  # Ctrl-C is for the parent
        )
        self._last_words = b""
        self._deadline = time.monotonic() + _START_S

    def _fail(self, cause: str) -> None:
        if cause != self._reported:
            log.error("The microphone is not working: %s", cause)
        self.close()
        self.working, self._reported = False, cause
        self._deadline = time.monotonic() + _RETRY_S


def _available(pipe: IO[bytes] | None) -> bytes:
    assert pipe
    os.set_blocking(pipe.fileno(), False)
    return pipe.read(_PIPE_BYTES) or b""


class SimulatedMicrophone:
    """Delivers what it is given to play in real time, and silence otherwise."""

    def __init__(self) -> None:
        self.working = True
        self.play(np.zeros(0, np.float32))

    def play(self, samples: Samples) -> None:
        self._samples, self._started, self._delivered = samples, time.monotonic(), 0

    def read(self) -> Samples:
        start = self._delivered
        self._delivered = int((time.monotonic() - self._started) * SAMPLE_RATE)
        due = self._samples[start : self._delivered]
        return np.pad(due, (0, self._delivered - start - len(due)))

    def close(self) -> None:
        self.working = False
