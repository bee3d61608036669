"""Learns the table of confusions and the rankers."""

from collections.abc import Sequence

import numpy as np

from firmware_app.language.phonemes import PHONES, VOWELS, blurred
from firmware_app.speech.names.confusion import GAP, Confusion, encode
from firmware_app.speech.names.evidence import Evidence, Floats
from firmware_app.speech.names.ranker import Ranker

_PRIOR_COUNT = 60  # how many sounds' worth of belief the phonetic prior has, for each sound
_UNITS = 12
_STEPS = 300
_RATE = 0.02
_DECAY = 5e-3


class Adam:
    """Changes `weights` in place, at a rate that falls to nothing over the last third."""

    def __init__(self, weights: Sequence[Floats], rate: float, steps: int) -> None:
        self._state = [(each, np.zeros_like(each), np.zeros_like(each)) for each in weights]
        self._rate, self._steps, self._step = rate, steps, 0

    def step(self, gradients: Sequence[Floats]) -> None:
        self._step += 1
        rate = self._rate * min(1, 3 * (1 - self._step / self._steps))
        for (weight, speed, spread), gradient in zip(self._state, gradients, strict=True):
            speed += 0.1 * (gradient - speed)
            spread += 0.01 * (gradient**2 - spread)
            weight -= rate * speed / (np.sqrt(spread / (1 - 0.99**self._step)) + 1e-8)


def fit_confusion(pairs: Sequence[tuple[str, str]]) -> Confusion:
    """From (said, heard), by aligning and counting in turn."""
    prior = np.array([[_likeness(said, heard) for heard in PHONES] + [4] for said in PHONES])
    prior = np.vstack([prior, np.ones(GAP + 1)])
    prior *= _PRIOR_COUNT / prior.sum(axis=1, keepdims=True)
    costs = -np.log(prior / _PRIOR_COUNT)
    for _ in range(3):
        counts = prior.copy()
        table = costs.tolist()
        for said, heard in pairs:
            for step in _align(*(encode([phones])[0].tolist() for phones in (said, heard)), table):
                counts[step] += 1
        counts[GAP, GAP] = counts[:GAP].sum()  # the times that nothing was added
        costs = -np.log(counts / counts.sum(axis=1, keepdims=True))
    heard_counts = counts[:, :GAP].sum(axis=0)
    background = np.append(-np.log(heard_counts / heard_counts.sum()), 0)
    return Confusion(costs.astype(np.float32), background.astype(np.float32))


def _likeness(said: str, heard: str) -> float:
    if said == heard:
        return 60
    if blurred(said) == blurred(heard):
        return 5
    if (said in VOWELS) != (heard in VOWELS):
        return 0.05
    return 1.5 if said in VOWELS else 0.4


def _align(
    said: list[int], heard: list[int], costs: list[list[float]]
) -> tuple[tuple[int, int], ...]:
    best = {(0, 0): (0.0, ())}
    for i in range(len(said) + 1):
        for j in range(not i, len(heard) + 1):
            options = []
            for back_i, back_j in ((1, 1), (1, 0), (0, 1)):
                if before := best.get((i - back_i, j - back_j)):
                    step = said[i - 1] if back_i else GAP, heard[j - 1] if back_j else GAP
                    options.append((before[0] + costs[step[0]][step[1]], (*before[1], step)))
            best[i, j] = min(options)
    return best[len(said), len(heard)][1]


def fit_ranker(lists: Sequence[tuple[Evidence, Sequence[bool]]]) -> Ranker:
    """Makes the right candidates of each list as probable as it can."""
    sizes = [len(right) for _, right in lists]
    starts = np.cumsum([0, *sizes[:-1]])
    right = np.concatenate([right for _, right in lists])
    owners = np.concatenate(
        [each.owners + start for (each, _), start in zip(lists, starts, strict=True)]
    )
    sentences = np.vstack([each.sentences for each, _ in lists])
    slots = np.vstack([each.slots for each, _ in lists])
    sentence_scale, centre, scale = (
        sentences.std(axis=0) + 1e-6,
        slots.mean(axis=0),
        slots.std(axis=0) + 1e-6,
    )
    sentences = (sentences / sentence_scale).astype(np.float32)
    slots = ((slots - centre) / scale).astype(np.float32)

    def shares(scores: Floats) -> Floats:
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
        return odds / np.repeat(np.add.reduceat(odds, starts), sizes)

    rng, width = np.random.default_rng(0), slots.shape[1]
    shapes = [sentences.shape[1], width, (width, _UNITS), _UNITS, _UNITS, 1]
    weights = [rng.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
    adam = Adam(weights, _RATE, _STEPS)
    for _ in range(_STEPS):
        sentence, slot, hidden, bias, output, constant = weights
        units = np.tanh(slots @ hidden + bias)
        scores = sentences @ sentence
        scores += np.bincount(owners, slots @ slot + units @ output + constant, len(scores))
        error = (shares(scores) - shares(np.where(right, scores, -1e9))) / len(lists)
        slot_error = error[owners]
        unit_error = slot_error[:, None] * output * (1 - units**2)
        gradients = [
            error @ sentences,
            slot_error @ slots + _DECAY * slot,
            slots.T @ unit_error + _DECAY * hidden,
            unit_error.sum(axis=0),
            slot_error @ units + _DECAY * output,
            slot_error.sum(keepdims=True),
        ]
        adam.step(gradients)

    # Fold the scaling into the weights. The constant becomes one more unit, always on.
    sentence, slot, hidden, bias, output, constant = weights
    slot, hidden = slot / scale, hidden / scale[:, None]
    return Ranker(
        sentence / sentence_scale,
        slot,
        np.column_stack([hidden, np.zeros(width)]),
        np.append(bias - centre @ hidden, 20),
        np.append(output, constant - centre @ slot),
    )
