"""The child process that owns PortAudio and writes `Samples` to its standard output.

PortAudio can hang, spin or abort when a device misbehaves, so it runs where it can be killed.
"""

import re
import signal
import sys
from typing import Any

import numpy as np
import soxr

from firmware_app.messages import SAMPLE_RATE

_BLOCKS_PER_S = 50
_ORPHAN_S = 10


def capture(name: str) -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # ends without a close(), which can hang
    signal.alarm(_ORPHAN_S)
    try:
        import pyaudio
    except ImportError:
        sys.exit("PyAudio is not installed. Install portaudio19-dev, then run ./build.sh")
    audio = pyaudio.PyAudio()
    stream, rate, channels = _open(audio, _choose(audio, name), pyaudio.paInt16)
    resampler = soxr.ResampleStream(rate, SAMPLE_RATE, 1)
    while True:
        signal.alarm(_ORPHAN_S)  # ends a stalled child whose parent has gone
        block = stream.read(rate // _BLOCKS_PER_S, exception_on_overflow=False)
        mono = np.frombuffer(block, np.int16).reshape(-1, channels).mean(axis=1, dtype=np.float32)
        sys.stdout.buffer.write(resampler.resample_chunk(mono / 32768).tobytes())
        sys.stdout.buffer.flush()


def is_named(device_name: str, wanted: str) -> bool:
    """Card numbers change from boot to boot, so "(hw:1,0)" is no part of a name."""
    wanted = re.sub(r"\(hw:\d+,\d+\)", "", wanted).strip()
    return wanted.casefold() in device_name.casefold()


def _choose(audio: Any, name: str) -> Any:
    devices = map(audio.get_device_info_by_index, range(audio.get_device_count()))
    inputs = [device for device in devices if device["maxInputChannels"]]
    if not inputs:
        sys.exit("no microphone is plugged in")
    if not name:
        return audio.get_default_input_device_info()
    for device in inputs:
        if is_named(device["name"], name):
            return device
    sys.exit(f"none is named {name!r}. Found: {', '.join(device['name'] for device in inputs)}")


def _open(audio: Any, device: Any, sample_format: int) -> tuple[Any, int, int]:
    """The device's own rate comes first, since ALSA resamples crudely."""
    for rate in (int(device["defaultSampleRate"]), 48_000, 44_100, SAMPLE_RATE):
        for channels in (1, 2):
            try:
                stream = audio.open(
                    rate,
                    channels,
                    sample_format,
                    input=True,
                    input_device_index=device["index"],
                    frames_per_buffer=rate // _BLOCKS_PER_S,
                )
            except OSError:
                continue
            return stream, rate, channels
    sys.exit(f"{device['name']} is busy, or offers no usable format")


if __name__ == "__main__":
    capture(sys.argv[1])
