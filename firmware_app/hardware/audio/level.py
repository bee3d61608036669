"""How loud a stretch of audio is."""

from typing import NamedTuple

import numpy as np

from firmware_app.messages import SAMPLE_RATE, Samples

_CLIPPED = 0.99


class Level(NamedTuple):
    peak: float  # of full scale
    rms: float
    clipped: float  # the share of samples
    seconds: float


def level_of(samples: Samples) -> Level:
    sizes, count = np.abs(samples), max(len(samples), 1)
    return Level(
        peak=float(sizes.max(initial=0)),
        rms=float(np.sqrt(np.square(sizes).sum() / count)),
        clipped=float((sizes >= _CLIPPED).sum() / count),
        seconds=len(samples) / SAMPLE_RATE,
    )
