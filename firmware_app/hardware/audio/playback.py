"""The child process that owns the speaker. It always runs, so it does without numpy.

Between sounds it plays silence: an amplifier then never clicks, and an unplugging is noticed.
"""

import struct
import sys
import threading
from queue import Empty, SimpleQueue

from firmware_app.hardware.audio.portaudio import BLOCKS_PER_S, open_stream, report

LENGTH = struct.Struct("I")
"""Comes before each sound on standard input. A length of 0 drops all that is still to play."""

BEAT = struct.Struct("IB?")
"""Follows each block on standard output: the rate, the channels, and whether it was a sound."""


class _Player:
    def __init__(self, name: str) -> None:
        self._stream = open_stream("speaker", name)
        self._block = self._stream.rate // BLOCKS_PER_S * self._stream.channels * 2
        self._waiting: SimpleQueue[bytes] = SimpleQueue()

    def run(self) -> None:
        device, rate, channels = self._stream
        threading.Thread(target=self._receive, daemon=True).start()
        while True:
            try:
                block = self._waiting.get_nowait()
            except Empty:
                block = b""
            device.write(block.ljust(self._block, b"\0"))
            report(BEAT.pack(rate, channels, bool(block)))

    def _receive(self) -> None:
        with open(0, "rb") as sounds:  # not sys.stdin, whose lock would be held at exit
            while header := sounds.read(LENGTH.size):
                if not (sound := sounds.read(*LENGTH.unpack(header))):
                    self._waiting = SimpleQueue()
                for start in range(0, len(sound), self._block):
                    self._waiting.put(sound[start : start + self._block])


if __name__ == "__main__":
    _Player(sys.argv[1]).run()
