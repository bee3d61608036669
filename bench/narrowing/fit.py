"""Learns how to rank topics, by reinforcement over simulated visitors, and writes the weights.

python -m bench.narrowing.fit

The search is the cross-entropy method: draw many rankers, let each serve the same visitors, and
draw again around those that earned most. A visitor's reward falls with each turn that they take.
"""

import json
import random
from collections.abc import Iterator, Sequence

import numpy as np

from bench.narrowing.visitors import TURNS, Visitor, kiosk, visitors
from firmware_app.answering.facets import POOL, is_extra
from firmware_app.answering.splitting import WEIGHTS_FILE, Split, Splitter, Weights, unlike
from firmware_app.understanding.requests.rankings import SOME

ROUNDS, RANKERS, KEPT = 16, 32, 7
REWARDS = (1.0, 0.9, 0.8, 0.7, 0.2)  # by turns taken; the drop is at the goal of three
SHARES = (1, 1, 1, 0.7, 0.5, 0.3, 0.15)  # of the places, in each town that is dealt
SORTS = ("main", "extra")


def serve(items: list, waiting: Sequence[Visitor], weights: Weights, passed=(), seen=(), turn=0):
    """The reward earned from visitors who have all come the same way to one screen."""
    extras = {topic for topics in items[:POOL] for topic in topics if is_extra(topic)}
    pool = items[:POOL]
    shown = unlike(pool, seen, SOME) if seen else list(range(min(SOME, len(pool))))
    left = [each for each in waiting if not any(each.wish <= pool[number] for number in shown)]
    reward = REWARDS[turn] * (len(waiting) - len(left))
    if not left or turn > TURNS:
        return reward
    offered = Splitter(pool, [*seen, *shown], passed, extras).best(weights=weights)
    for topic in offered:
        if takers := [each for each in left if topic in each.wish]:
            left = [each for each in left if topic not in each.wish]
            having = [topics for topics in items if topic in topics]
            reward += serve(having, takers, weights, passed, (), turn + 1)
    if left:
        refused = {topic for topic in offered if not is_extra(topic)}
        kept = [number for number, topics in enumerate(items) if refused.isdisjoint(topics)]
        seen = [new for new, old in enumerate(kept) if old in (*seen, *shown)]
        rest = [items[number] for number in kept]
        reward += serve(rest, left, weights, (*passed, *offered), seen, turn + 1)
    return reward


def as_weights(vector: np.ndarray) -> Weights:
    return dict(zip(SORTS, vector.reshape(len(SORTS), -1).tolist(), strict=True))


def towns(crowd: Sequence[Visitor]) -> Iterator[tuple[list, list[Visitor]]]:
    """Each request's places, and smaller towns dealt from them, so as not to learn one by heart."""
    rng = random.Random(0)
    for request in {each.request.opening: each.request for each in crowd}.values():
        for share in SHARES:
            kept = rng.sample(list(request.places), round(share * len(request.places)))
            inside = set(kept)
            waiting = [e for e in crowd if e.request is request and e.target in inside]
            yield [request.places[each] for each in kept], waiting


def main() -> None:
    dealt = list(towns(visitors(*kiosk(), learning=True, each=4)))
    served = sum(len(waiting) for _, waiting in dealt)

    def earned(vector: np.ndarray) -> float:
        return sum(serve(items, waiting, as_weights(vector)) for items, waiting in dealt) / served

    rng, size = np.random.default_rng(0), len(SORTS) * len(Split._fields)
    mean, spread = np.zeros(size), np.ones(size)
    for number in range(ROUNDS):
        drawn = rng.normal(mean, spread, (RANKERS, size))
        best = drawn[np.argsort([-earned(each) for each in drawn])[:KEPT]]
        mean, spread = best.mean(axis=0), best.std(axis=0) + 0.3 / (number + 1)
        print(f"round {number + 1}: reward {earned(mean):.3f} from {served} visitors")
    tables = {
        sort: {name: round(weight, 3) for name, weight in zip(Split._fields, row, strict=True)}
        for sort, row in as_weights(mean).items()
    }
    WEIGHTS_FILE.write_text(json.dumps(tables, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
