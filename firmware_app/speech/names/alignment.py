"""Weighs strings of phones against the audio itself, free of any habit of spelling.

An engine may give each frame's logit for every phone and for a blank. A phone takes one
frame, and then any number that are either blank or more of itself. Scores are those of the best
alignment, measured from the best that any phones could do, so they are at most zero.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from firmware_app.language.phonemes import PHONES, join_phones
from firmware_app.speech.names.confusion import GAP, encode

Scores = NDArray[np.float32]

_WORST_FRAME = -6.0  # no single frame is believed more than this
_DROPPED_PHONE = -6.0


@dataclass(frozen=True)
class Alignment:
    """For each boundary between a transcript's words, and each boundary between frames."""

    before: Scores  # the best score of the words up to there
    after: Scores  # and of the rest

    @property
    def score(self) -> float:
        return float((self.before[0] + self.after[0]).max())

    def frame(self, boundary: int) -> int:
        return int((self.before[boundary] + self.after[boundary]).argmax())


class PhoneAligner:
    def __init__(self, logits: Scores) -> None:
        self._likeliest = logits.argmax(axis=1)
        frames = logits - logits.max(axis=1, keepdims=True)
        frames = np.maximum(frames, _WORST_FRAME).T.astype(np.float32)
        # Running totals turn the best alignment over time into one running maximum.
        self._held = np.pad(np.maximum(frames, frames[GAP]).cumsum(axis=1), ((0, 0), (1, 0)))
        self._begun = frames - self._held[:, 1:]

    def align(self, words: Sequence[str]) -> Alignment:
        """Takes each word's phones."""
        codes = encode(["".join(words)])[0]
        before = [self._held[GAP]]
        for code in codes:
            before.append(self._extend(before[-1], code))
        after = [self._held[GAP, -1] - self._held[GAP]]
        for code in codes[::-1]:
            ends = np.maximum.accumulate((after[-1] + self._held[code])[:0:-1])[::-1]
            earlier = after[-1] + _DROPPED_PHONE
            np.maximum(earlier[:-1], ends + self._begun[code], out=earlier[:-1])
            after.append(earlier)
        boundaries = [0, *accumulate(map(len, words))]
        return Alignment(np.array(before)[boundaries], np.array(after[::-1])[boundaries])

    def phones(self, start: int, end: int) -> str:
        """The likeliest in each of these frames."""
        return join_phones(*(PHONES[code] for code in self._likeliest[start:end] if code != GAP))

    def score_between(self, names: Sequence[str], before: Scores, after: Scores) -> Scores:
        """Of whole sentences: each name's phones between its own row of `before` and `after`."""
        order = np.argsort([-len(phones) for phones in names])
        scores = before[order]
        for codes in encode(names)[order].T:
            codes = codes[codes != GAP]  # the longest come first, so those left are in front
            scores[: len(codes)] = self._extend(scores[: len(codes)], codes)
        totals = np.empty(len(order), np.float32)
        totals[order] = (scores + after[order]).max(axis=1)
        return totals

    def _extend(self, scores: Scores, codes: NDArray[np.int64]) -> Scores:
        begun = np.maximum.accumulate(scores[..., :-1] + self._begun[codes], axis=-1)
        extended = scores + np.float32(_DROPPED_PHONE)
        np.maximum(extended[..., 1:], begun + self._held[codes, 1:], out=extended[..., 1:])
        return extended
