"""The log-mel spectrum that Whisper listens to."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from firmware_app.messages import SAMPLE_RATE, Samples

MEL_BANDS = 80
HOP = 160
_WINDOW = 400
_DECADES = 8  # of power that Whisper keeps below the peak
_PEAK = 1.2  # log10 power. One level for every voice also gives every clip the same padding


def log_mel(samples: Samples, frames: int) -> NDArray[np.float32]:
    """[bands, frames], with silence after the end of the audio."""
    padded = np.pad(samples, (_WINDOW // 2, _WINDOW))
    windows = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::HOP][:frames]
    taper = np.hanning(_WINDOW + 1)[:-1].astype(np.float32)
    power = np.zeros((MEL_BANDS, frames), np.float32)
    power[:, : len(windows)] = _mel_filters() @ (np.abs(np.fft.rfft(windows * taper)) ** 2).T
    level = np.log10(np.maximum(power, 1e-20))
    level = np.maximum(level - max(level.max(), -_DECADES), -_DECADES) + _PEAK
    return np.asarray((level + 4) / 4, np.float32)


@cache
def _mel_filters() -> NDArray[np.float32]:
    """Triangles of equal area on Slaney's scale: linear up to 1 kHz (15 mels), then logarithmic."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(SAMPLE_RATE / 2000) / step, MEL_BANDS + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * step))[:, None]
    low, centre, high = edges[:-2], edges[1:-1], edges[2:]
    hertz = np.fft.rfftfreq(_WINDOW, 1 / SAMPLE_RATE)
    triangles = np.minimum((hertz - low) / (centre - low), (high - hertz) / (high - centre))
    return np.asarray(np.maximum(triangles, 0) * 2 / (high - low), np.float32)
