"""Takes a room's late echoes out of speech, by weighted prediction error."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from firmware_app.messages import Samples

_WINDOW = 512
_HOP = _WINDOW // 2
_BINS = 160  # up to 5 kHz; above that, echoes die quickly
_DELAY = 2  # frames of direct sound and early echoes that are left alone
_TAPS = 12
_QUIETEST = 1e-3  # of a bin's mean power, so that silence does not decide the filter
_DAMPING = 1e-3


def without_echoes(samples: Samples) -> Samples:
    """In each frequency bin, subtracts whatever earlier frames predict of the present one."""
    taper = np.sqrt(np.hanning(_WINDOW + 1)[:-1]).astype(np.float32)
    frames = sliding_window_view(np.pad(samples, _WINDOW), _WINDOW)[::_HOP]
    spectrum = np.fft.rfft(frames * taper)
    present = np.ascontiguousarray(spectrum[:, :_BINS].T)
    delayed = np.pad(present, ((0, 0), (_TAPS - 1 + _DELAY, 0)))[:, :-_DELAY]
    past = np.ascontiguousarray(sliding_window_view(delayed, len(frames), axis=1))
    power = np.abs(present) ** 2
    power = np.maximum(power, _QUIETEST * power.mean(axis=1, keepdims=True) + 1e-12)
    weighted = past.conj() * (1 / power)[:, None]
    covariance = weighted @ past.swapaxes(1, 2)
    damping = _DAMPING * np.trace(covariance, axis1=1, axis2=2).real / _TAPS + 1e-6
    covariance += damping[:, None, None] * np.eye(_TAPS)
    filters = np.linalg.solve(covariance, weighted @ present[..., None])
    spectrum[:, :_BINS] -= (filters.swapaxes(1, 2) @ past)[:, 0].T

    pieces = (np.fft.irfft(spectrum) * taper).reshape(len(frames), -1, _HOP)
    joined = np.zeros((len(frames) + pieces.shape[1], _HOP), np.float32)
    for offset in range(pieces.shape[1]):
        joined[offset : offset + len(frames)] += pieces[:, offset]
    return joined.ravel()[_WINDOW : _WINDOW + len(samples)]
