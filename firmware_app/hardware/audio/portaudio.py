"""Choosing and opening a sound device, in a child process. Failures end that process."""

import re
import signal
import sys
from typing import Any, Literal, NamedTuple

from firmware_app.messages import SAMPLE_RATE

BLOCKS_PER_S = 50
_ORPHAN_S = 10
_ON_BOARD = re.compile("bcm2835|hdmi", re.IGNORECASE)  # listed whether or not anything is there

Part = Literal["microphone", "speaker"]


class Stream(NamedTuple):
    device: Any  # of 16-bit samples
    rate: int
    channels: int


def open_stream(part: Part, name: str) -> Stream:
    """The device's own rate comes first, since ALSA resamples crudely."""
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # ends without a close(), which can hang
    signal.alarm(_ORPHAN_S)
    try:
        import pyaudio
    except ImportError:
        sys.exit("PyAudio is not installed. `guidepost doctor microphone` says how to add it")
    audio, way = pyaudio.PyAudio(), "input" if part == "microphone" else "output"
    listed = map(audio.get_device_info_by_index, range(audio.get_device_count()))
    devices = [each for each in listed if each[f"max{way.title()}Channels"]]
    device = devices[choose(part, name, [each["name"] for each in devices])]
    for rate in (int(device["defaultSampleRate"]), 48_000, 44_100, SAMPLE_RATE):
        for channels in (1, 2):
            options = {way: True, f"{way}_device_index": device["index"]}
            try:
                stream = audio.open(
                    rate,
                    channels,
                    pyaudio.paInt16,
                    **options,
                    frames_per_buffer=rate // BLOCKS_PER_S,
                )
            except OSError:
                continue
            return Stream(stream, rate, channels)
    sys.exit(f"{device['name']} is busy, or offers no usable format")


def report(message: bytes) -> None:
    """To the parent, who takes it as a sign of life."""
    signal.alarm(_ORPHAN_S)  # ends a stalled child whose parent has gone
    sys.stdout.buffer.write(message)
    sys.stdout.buffer.flush()


def choose(part: Part, wanted: str, names: list[str]) -> int:
    """Card numbers change from boot to boot, so "(hw:1,0)" is no part of a name."""
    if bare := re.sub(r"\(hw:\d+,\d+\)", "", wanted).strip().casefold():
        fitting = [name for name in names if bare in name.casefold()]
        if names and not fitting:
            sys.exit(f"none is named {wanted!r}. Found: {', '.join(names)}")
    elif part == "speaker" and any(map(_ON_BOARD.search, names)):
        fitting = [name for name in names if "(hw:" in name and not _ON_BOARD.search(name)]
    else:
        fitting = sorted(names, key=lambda name: name != "default")
    if not fitting:
        sys.exit(f"no {part} is plugged in")
    return names.index(fitting[0])
