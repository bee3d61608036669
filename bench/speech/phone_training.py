"""Learns to read phones off Whisper's encoder: one linear layer, by CTC."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bench.speech.training import Adam
from firmware_app.speech.names.confusion import GAP, encode

Matrix = NDArray[np.float32]

_BATCH = 16
_EPOCHS = 6
_RATE = 0.004
_DROPOUT = 0.1


def fit_phone_layer(examples: Sequence[tuple[Matrix, str]]) -> Matrix:
    """From ([frame, feature], phones) to [feature and then bias, phone and then blank]."""
    examples = sorted((each for each in examples if each[1]), key=lambda each: len(each[0]))
    batches = [examples[start : start + _BATCH] for start in range(0, len(examples), _BATCH)]
    sample = np.vstack([frames for frames, _ in examples[::20]]).astype(np.float32)
    centre, scale = sample.mean(axis=0), sample.std(axis=0)
    weights, bias = np.zeros((len(centre), GAP + 1), np.float32), np.zeros(GAP + 1, np.float32)
    bias[GAP] = 4  # most frames are blank
    rng = np.random.default_rng(0)
    adam = Adam([weights, bias], _RATE, _EPOCHS * len(batches))
    for number in np.concatenate([rng.permutation(len(batches)) for _ in range(_EPOCHS)]):
        frames, phones = zip(*batches[number], strict=True)
        rows = (np.vstack(frames, dtype=np.float32) - centre) / scale
        kept = (rng.random(len(centre)) > _DROPOUT).astype(np.float32)[:, None] / (1 - _DROPOUT)
        logits = rows @ (weights * kept) + bias
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        shares = odds / odds.sum(axis=1, keepdims=True)
        error = shares - _occupancy(shares, [len(each) for each in frames], phones)
        adam.step([rows.T @ error * kept, error.sum(axis=0)])
    weights /= scale[:, None]
    return np.vstack([weights, bias - centre @ weights])


def _occupancy(shares: Matrix, lengths: Sequence[int], phones: Sequence[str]) -> Matrix:
    """How much of each frame each phone takes, over all alignments: forward, then backward."""
    count, longest = len(lengths), max(lengths)
    real = np.arange(longest) < np.array(lengths)[:, None]
    frames = np.zeros((count, longest, GAP + 1))
    frames[..., GAP] = 1  # blanks fill out the shorter ones
    frames[real] = shares + 1e-8
    codes = encode(phones)
    states = np.full((count, 2 * codes.shape[1] + 1), GAP)
    states[:, 1::2] = codes
    last = 2 * np.array([len(each) for each in phones])[:, None]
    numbers = np.arange(states.shape[1])
    emitted = np.take_along_axis(frames, states[:, None], 2) * (numbers <= last)[:, None]

    def sweep(start: NDArray[np.bool_], emitted: NDArray[np.float64]) -> NDArray[np.float64]:
        reached, arriving = np.empty_like(emitted), start.astype(float)
        for time in range(longest):
            reached[:, time] = arriving
            here = arriving * emitted[:, time]
            here /= here.sum(axis=1, keepdims=True) + 1e-300
            arriving = here.copy()
            arriving[:, 1:] += here[:, :-1]
            arriving[:, 3::2] += here[:, 1:-2:2]  # a phone never follows itself
        return reached

    forward = sweep(np.tile(numbers < 2, (count, 1)), emitted)
    ends = (numbers == last) | (numbers == last - 1)
    backward = sweep(ends[:, ::-1], emitted[:, ::-1, ::-1])[:, ::-1, ::-1]
    both = forward * emitted * backward
    both /= both.sum(axis=2, keepdims=True) + 1e-300
    return (both @ np.eye(GAP + 1)[states])[real].astype(np.float32)
