"""`guidepost`, which on leaving prints how many seconds of the microphone's audio never came."""

import atexit
import time

from firmware_app.cli.main import main
from firmware_app.hardware.microphone import PortAudioMicrophone
from firmware_app.messages import SAMPLE_RATE

_SETTLE_S = 2  # of audio at each end, over which the least delay is taken

arrivals: list[tuple[float, float]] = []  # the seconds of audio so far, and the clock's lead on it
read = PortAudioMicrophone.read


def counted_read(microphone):
    if len(samples := read(microphone)):
        audio_s = len(samples) / SAMPLE_RATE + (arrivals[-1][0] if arrivals else 0)
        arrivals.append((audio_s, time.monotonic() - audio_s))
    return samples


def report() -> None:
    """Audio that is only late catches up. Audio that is lost leaves the clock ahead for good."""
    first = min(lead for audio_s, lead in arrivals if audio_s < arrivals[0][0] + _SETTLE_S)
    last = min(lead for audio_s, lead in arrivals if audio_s > arrivals[-1][0] - _SETTLE_S)
    print(f"\n{max(last - first, 0)}")


if __name__ == "__main__":
    PortAudioMicrophone.read = counted_read
    atexit.register(report)
    main()
