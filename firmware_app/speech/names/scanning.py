"""Edit distances from a few strings to all of a long list, a bit for each letter."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Prefix

_SHORT, _LONG = np.uint16, np.uint64  # nearly all names fit the narrow word, which is faster
_LONGEST = 64  # letters; no question has a span that could match more


class Scanner:
    """Insertions and deletions, through the longest common subsequence (Hyyrö's bit vectors).

    rapidfuzz gives the same, but reads each of the list's strings anew at every call.
    """

    def __init__(self, strings: Sequence[str]) -> None:
        """In ASCII, the shortest first."""
        self._lengths = np.fromiter(map(len, strings), int).clip(max=_LONGEST).astype(np.uint8)
        short = int(self._lengths.searchsorted(np.iinfo(_SHORT).bits, "right"))
        self._bands = _Band(strings[:short], _SHORT), _Band(strings[short:], _LONG)

    def distances(self, queries: Sequence[str]) -> dict[str, NDArray[np.uint8]]:
        ordered = sorted(set(queries))
        found = zip(ordered, *(band.common(ordered) for band in self._bands), strict=True)
        return {
            query: self._lengths + np.uint8(len(query)) - 2 * np.concatenate(common)
            for query, *common in found
        }


class _Band:
    def __init__(self, strings: Sequence[str], word: type[np.unsignedinteger[Any]]) -> None:
        bits = np.iinfo(word).bits
        letters = np.array(strings, f"S{bits}").view(np.uint8).reshape(-1, bits)
        self._start = np.full(len(strings), np.iinfo(word).max, word)
        self._places = {
            letter: np.packbits(letters == ord(letter), bitorder="little").view(word)
            for letter in set("".join(strings))
        }

    def common(self, queries: Sequence[str]) -> Iterator[NDArray[np.uint8]]:
        """The longest common subsequences. Work on a start shared with the last query is kept."""
        states, last = [self._start], ""
        for query in queries:
            del states[Prefix.similarity(last, query) + 1 :]
            for letter in query[len(states) - 1 :]:
                state = states[-1]
                if (places := self._places.get(letter)) is not None:
                    matched = state & places
                    summed = state + matched
                    matched ^= state
                    state = np.bitwise_or(summed, matched, out=summed)
                states.append(state)
            last = query
            yield np.bitwise_count(~states[-1])
