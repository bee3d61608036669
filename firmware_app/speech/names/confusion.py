"""How likely one string of sounds is to be heard as another."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from firmware_app.language.phonemes import PHONES

GAP = len(PHONES)  # the row of sounds heard but not said, and the column of those not heard
_CODES = np.full(128, GAP)
_CODES[list(PHONES.encode())] = np.arange(GAP)


@dataclass(frozen=True)
class Confusion:
    """Costs are negative log-probabilities."""

    costs: NDArray[np.float32]  # [said, heard]
    background: NDArray[np.float32]  # of hearing each sound in a name that is not known

    def unknown_cost(self, heard: str) -> float:
        return float(self.background[encode([heard])[0]].sum())

    def cost(self, said: Sequence[str], heard: Sequence[str]) -> NDArray[np.float32]:
        """For each pair, the cheapest alignment. All the pairs are worked out together."""
        order = np.argsort([-len(phones) for phones in heard])
        names, spans = encode(said)[order].T, encode(heard)[order].T
        ends = (names != GAP).sum(axis=0)
        dropped = np.zeros((len(names) + 1, len(order)), np.float32)
        np.cumsum(self.costs[names, GAP], axis=0, out=dropped[1:])
        # Costs are kept less that of dropping every sound so far, which makes drops free.
        swaps = (self.costs - self.costs[:, GAP:]).ravel()
        rows = names * (GAP + 1)
        best = np.zeros_like(dropped)
        for sounds in spans:
            sounds = sounds[sounds != GAP]  # the longest come first, so those left are in front
            live = best[:, : len(sounds)]
            swapped = live[:-1] + swaps.take(rows[:, : len(sounds)] + sounds)
            live += self.costs[GAP, sounds]
            np.minimum(live[1:], swapped, out=live[1:])
            for position in range(1, len(live)):
                np.minimum(live[position], live[position - 1], out=live[position])
        totals = np.empty(len(order), np.float32)
        totals[order] = (best + dropped)[ends, np.arange(len(order))]
        return totals


def encode(strings: Sequence[str]) -> NDArray[np.int64]:
    """[string, position], filled out with `GAP`."""
    letters = np.array(strings, "S")
    return _CODES[letters.view(np.uint8).reshape(len(strings), letters.itemsize)]
