"""The two vectorised alignments, against their definitions."""

import random
from functools import cache

import numpy as np
import pytest

from firmware_app.language.phonemes import PHONES
from firmware_app.speech.names.alignment import PhoneAligner
from firmware_app.speech.names.confusion import GAP, Confusion


def strings(rng, count, shortest=0):
    return ["".join(rng.choices(PHONES[:6], k=rng.randint(shortest, 7))) for _ in range(count)]


def test_confusion_costs_are_those_of_the_cheapest_alignment():
    costs = np.random.default_rng(0).uniform(0.1, 6, (GAP + 1, GAP + 1)).astype(np.float32)

    @cache
    def cheapest(said, heard):
        a, b = (PHONES.index(phones[0]) if phones else None for phones in (said, heard))
        options = [costs[a, b] + cheapest(said[1:], heard[1:])] if said and heard else []
        options += [costs[a, GAP] + cheapest(said[1:], heard)] if said else []
        options += [costs[GAP, b] + cheapest(said, heard[1:])] if heard else []
        return min(options, default=0)

    rng = random.Random(0)
    said, heard = strings(rng, 200), strings(rng, 200)
    found = Confusion(costs, costs[0]).cost(said, heard)
    np.testing.assert_allclose(found, list(map(cheapest, said, heard)), atol=1e-3)


def test_a_name_between_two_halves_scores_as_the_whole_sentence_does():
    aligner = PhoneAligner(np.random.default_rng(0).normal(0, 3, (30, GAP + 1)))
    names = strings(random.Random(0), 40, shortest=1)
    around = aligner.align(["ae", "ptk", "io"])
    before, after = (np.tile(row, (len(names), 1)) for row in (around.before[1], around.after[2]))
    whole = [aligner.align(["ae", name, "io"]).score for name in names]
    np.testing.assert_allclose(aligner.score_between(names, before, after), whole, atol=1e-3)


def test_the_ear_finds_where_each_word_lies():
    frames = [PHONES.find(sign) for sign in "..kAAt...dog.."]  # -1, the last column, is blank
    aligner = PhoneAligner(10 * np.eye(GAP + 1)[frames])
    alignment = aligner.align(["kAt", "dog"])
    assert alignment.score == pytest.approx(0)
    assert aligner.phones(alignment.frame(1), alignment.frame(2)) == "dog"
    assert aligner.align(["kAt", "dig"]).score < -5
