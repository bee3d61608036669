"""Chooses the few topics to offer, so that a visitor reaches what they want in the fewest turns.

It knows nothing of places or passages: an item is just a set of topics. A topic's value is linear
in features of the split that it makes, so the weights, which bench/narrowing/fit.py learns from
simulated visitors, carry over to any town.
"""

import json
import math
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from firmware_app.settings.paths import MODELS_DIR

Topic = TypeVar("Topic", bound=Hashable)

OFFERED = 4
WEIGHTS_FILE = MODELS_DIR / "narrowing.json"


class Split(NamedTuple):
    """What taking a topic would do. Shares are of the items that the visitor may still want."""

    share: float  # that have the topic
    fresh: float  # that have it, and no main topic already on offer
    balance: float  # its entropy: 1 if it halves them
    breadth: float  # the square of `share`
    settled: float  # `fresh`, by how much of it one screen would then show
    unseen: float  # `fresh`, unless an item on the screen has the topic
    novel: float  # that have it, and are unlike every item on the screen
    unoffered: float  # `novel`, less those that a topic already on offer leads to


Weights = Mapping[str, Sequence[float]]  # for a "main" topic and an "extra", by field of Split


@cache
def learnt_weights() -> Weights:
    tables = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return {sort: [table[name] for name in Split._fields] for sort, table in tables.items()}


class Splitter(Generic[Topic]):
    """Sets of items are bits of an integer, so hundreds of topics are weighed in a millisecond."""

    def __init__(
        self,
        items: Sequence[Collection[Topic]],
        shown: Collection[int],
        passed: Collection[Topic] = (),
        extras: Collection[Topic] = (),
    ) -> None:
        """`shown` are the positions of the items that the visitor has seen, and `passed` the
        topics that they have turned down. To turn down a main topic ("Thai") is to turn down its
        items, but one of the `extras` ("with wifi") is only not cared about.
        """
        members: dict[Topic, int] = defaultdict(int)
        for number, topics in enumerate(items):
            for topic in topics:
                members[topic] |= 1 << number
        everything = (1 << len(items)) - 1
        self._extras, self._screenful = extras, max(len(shown), 1)
        self._shown = sum(1 << number for number in shown)
        self._rest = everything & ~self._shown
        for topic in passed:
            self._rest &= ~(0 if topic in extras else members.get(topic, 0))
        seen = [set(items[number]) for number in shown]
        self._novel = self._rest & sum(
            1 << number
            for number, topics in enumerate(items)
            if not any(each.issuperset(topics) for each in seen)
        )
        self._members = {
            topic: bits
            for topic, bits in members.items()
            if bits != everything and bits & self._rest and topic not in passed
        }

    @property
    def topics(self) -> list[Topic]:
        """All that could be offered: each leads to something unseen, and leaves something out."""
        return list(self._members)

    @property
    def remaining(self) -> int:
        """How many items are neither seen nor turned down."""
        return self._rest.bit_count()

    def best(self, count: int = OFFERED, weights: Weights | None = None) -> list[Topic]:
        """Best first. Each is valued beside those before it, and no two lead to the same items."""
        weights, left = weights or learnt_weights(), dict(self._members)
        offered: list[Topic] = []
        ruled_out = reached = 0
        while left and len(offered) < count:
            values = {
                topic: _dot(
                    weights["extra" if topic in self._extras else "main"],
                    self._split(bits, ruled_out, reached),
                )
                for topic, bits in left.items()
            }
            offered.append(topic := max(values, key=values.__getitem__))
            taken = left[topic]
            reached |= taken
            ruled_out |= 0 if topic in self._extras else taken
            left = {other: bits for other, bits in left.items() if bits != taken}
        return offered

    def _split(self, bits: int, ruled_out: int, reached: int) -> Split:
        total = self._rest.bit_count()
        share = (bits & self._rest).bit_count() / total
        fresh = (bits & self._rest & ~ruled_out).bit_count() / total
        return Split(
            share=share,
            fresh=fresh,
            balance=-sum(part * math.log2(part) for part in (share, 1 - share) if part),
            breadth=share**2,
            settled=fresh * min(1, self._screenful / bits.bit_count()),
            unseen=0 if bits & self._shown else fresh,
            novel=(bits & self._novel).bit_count() / total,
            unoffered=(bits & self._novel & ~reached).bit_count() / total,
        )


def unlike(items: Sequence[Collection[Topic]], seen: Collection[int], count: int) -> list[int]:
    """What to show someone who wants something else: the first items that each add a new topic,
    then those that add a new mix of topics, then any. In their own order.
    """
    sets = [frozenset(topics) for topics in items]
    known, shown = [sets[number] for number in seen], list[int]()
    tests: list[Callable[[frozenset[Topic]], bool]] = [
        lambda topics: not topics <= frozenset().union(*known),
        lambda topics: not any(topics <= each for each in known),
        lambda topics: True,
    ]
    for is_new in tests:
        for number, topics in enumerate(sets):
            if len(shown) < count and number not in seen and number not in shown and is_new(topics):
                shown.append(number)
                known.append(topics)
    return sorted(shown)


def _dot(weights: Sequence[float], split: Split) -> float:
    return sum(weight * feature for weight, feature in zip(weights, split, strict=True))
