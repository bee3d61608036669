"""Keeps a PortAudio process running. It can hang, spin or abort, so it runs where it can die."""

import math
import os
import subprocess
import sys
import time
from contextlib import suppress
from typing import IO

_START_S = 5.0  # for Python and PortAudio to load on a slow board
_STALL_S = {"capture": 1.5, "playback": 2.5}  # a sound server may take 2 s to start playing
_RETRY_S = 1.0
_LOOK_AGAIN_S = 30.0
_PIPE_BYTES = 2**19  # 2.7 s of 48 kHz stereo, for when the loop is held up
_STDERR_BYTES = 16_384
_LAST_WORDS_BYTES = 500


class AudioProcess:
    """Judged only by whether its output arrives. When none does, it is killed and started anew."""

    def __init__(self, module: str, device: str, *, optional: bool = False) -> None:
        """An `optional` device is not at fault until it has once worked."""
        self.fault = ""  # until shown otherwise
        self.flowing = False
        self._module, self._optional = module, optional
        self._command = [sys.executable, "-Pm", f"{__package__}.{module}", device]
        self._last_words = b""
        self._since = -math.inf  # the last start, output or failure
        self._process: subprocess.Popen[bytes] | None = None

    def read(self) -> bytes:
        """What has arrived, without waiting."""
        now = time.monotonic()
        if self._process is None:
            if now - self._since >= (_LOOK_AGAIN_S if self._optional else _RETRY_S):
                self._start()
            return b""
        ended = self._process.poll() is not None
        # Only the last words are kept, and a flood blocks on the pipe between reads.
        complaints = _available(self._process.stderr, _STDERR_BYTES)
        self._last_words = (self._last_words + complaints)[-_LAST_WORDS_BYTES:]
        if arrived := _available(self._process.stdout, _PIPE_BYTES):
            self.flowing, self._optional = True, False
            self.fault, self._last_words, self._since = "", b"", now
        elif ended or now - self._since >= (_STALL_S[self._module] if self.flowing else _START_S):
            last_line = self._last_words.decode(errors="replace").strip().rpartition("\n")[2]
            self._fail(last_line if ended and last_line else "no audio flows")
        return arrived

    def write(self, message: bytes) -> None:
        """May block, and is lost if the process has gone."""
        if (process := self._process) and process.stdin:
            with suppress(OSError, ValueError):
                process.stdin.write(message)

    def close(self) -> None:
        self.flowing = False
        if process := self._process:
            self._process = None
            process.kill()
            with suppress(subprocess.TimeoutExpired):  # stuck in a driver
                process.wait(timeout=0.2)
            for pipe in filter(None, (process.stdin, process.stdout, process.stderr)):
                pipe.close()

    def _start(self) -> None:
        pipe = subprocess.PIPE
        self._last_words, self._since = b"", time.monotonic()
        try:  # in a group of its own, since Ctrl-C is for the parent
            self._process = subprocess.Popen(
                self._command,
                bufsize=0,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                process_group=0,
                pipesize=_PIPE_BYTES,
            )
        except OSError as error:
            self._fail(str(error))

    def _fail(self, cause: str) -> None:
        self.close()
        self._since = time.monotonic()
        if not self._optional:
            self.fault = cause


def _available(pipe: IO[bytes] | None, most: int) -> bytes:
    assert pipe
    os.set_blocking(pipe.fileno(), False)
    return pipe.read(most) or b""
