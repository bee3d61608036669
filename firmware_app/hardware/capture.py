"""The child process that owns the microphone and writes `Samples` to its standard output."""

import sys

import numpy as np
import soxr

from firmware_app.hardware.portaudio import BLOCKS_PER_S, open_stream, report
from firmware_app.messages import SAMPLE_RATE


def capture(name: str) -> None:
    device, rate, channels = open_stream("microphone", name)
    resampler = soxr.ResampleStream(rate, SAMPLE_RATE, 1)
    while True:
        block = device.read(rate // BLOCKS_PER_S, exception_on_overflow=False)
        mono = np.frombuffer(block, np.int16).reshape(-1, channels).mean(axis=1, dtype=np.float32)
        report(resampler.resample_chunk(mono / 32768).tobytes())


if __name__ == "__main__":
    capture(sys.argv[1])
