"""The child process that owns the microphone. It always runs, so it does without numpy."""

import struct
import sys

from firmware_app.hardware.audio.portaudio import BLOCKS_PER_S, open_stream, report

FORMAT = struct.Struct("II")
"""Starts the standard output: the rate and channels of the 16-bit samples that follow."""


def capture(name: str) -> None:
    device, rate, channels = open_stream("microphone", name)
    header = FORMAT.pack(rate, channels)  # held back, since only audio is a sign of life
    while True:
        report(header + device.read(rate // BLOCKS_PER_S, exception_on_overflow=False))
        header = b""


if __name__ == "__main__":
    capture(sys.argv[1])
