"""Which stretches of audio are quiet beside the voice."""

import numpy as np

from firmware_app.messages import SAMPLE_RATE, Samples

FRAME = SAMPLE_RATE // 100
_ALWAYS_QUIET, _NEVER_QUIET = 10 ** (-35 / 10), 10 ** (-20 / 10)  # of the voice's power
_OVER_NOISE = 4.0  # times the noise's power
_VOICE_PERCENTILE = 90  # the loudest frames may be a thump
_QUIET_KEPT, _MOST_CUT = 10, 40  # frames at each end


def frame_powers(samples: Samples) -> Samples:
    """Of each whole frame."""
    return np.asarray(samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME).var(axis=1))


def quiet_level(voice: float, noise: float) -> float:
    """The most power that a quiet frame has."""
    return max(_ALWAYS_QUIET * voice, min(_OVER_NOISE * noise, _NEVER_QUIET * voice))


def without_quiet_ends(speech: Samples) -> Samples:
    """A model takes as long over a quiet second as over a spoken one."""
    powers = frame_powers(speech)
    level = quiet_level(float(np.percentile(powers, _VOICE_PERCENTILE)), float(powers.min()))
    loud = powers > level
    first, last = (
        FRAME * int(np.clip(frames.argmax() - _QUIET_KEPT, 0, _MOST_CUT))
        for frames in (loud, loud[::-1])
    )
    return speech[first : len(speech) - last]
