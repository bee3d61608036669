"""Scores the operator's answers by whether each one answers a question as it was put."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from firmware_app.knowledge.answers import Answer
from firmware_app.understanding.gists import DIRECTIONS, Gist, Gists, stems

_MOST_EMBEDDED = 60  # of the operator's questions: those with most words in common
_MOST_WEIGHED = 4
_WORTH_WEIGHING = 0.3
_LIGHT = 0.3
_TOUCHED_ON = 0.4
_UNRELATED, _SYNONYMOUS = 0.42, 0.75  # cosines of two words


@dataclass(frozen=True)
class Entry:
    """An answer, with the name of its place left out."""

    answer: Answer
    question: Gist
    told: tuple[str, ...]  # the telling words of the answer and of its heading

    @cached_property
    def asked_stems(self) -> set[str]:
        return stems(self.question.telling)

    @cached_property
    def told_stems(self) -> set[str]:
        return stems(self.told)


def scored(
    gists: Gists, asked: Gist, entries: Sequence[Entry], *, literal: bool
) -> list[tuple[float, Entry]]:
    """The likeliest few. About 1 is the very question, and under 0.5 is another matter.

    If `literal`, only those that have a word in common with it are worth embedding.
    """
    ours = stems(asked.telling)

    def shared(entry: Entry) -> int:
        return 2 * len(ours & entry.asked_stems) + len(ours & entry.told_stems)

    sharing = [
        e for e in entries if not (ours.isdisjoint(e.asked_stems) and ours.isdisjoint(e.told_stems))
    ]
    nearest = sorted(sharing, key=shared, reverse=True)
    if not literal:
        nearest += (each for each in entries[:_MOST_EMBEDDED] if not shared(each))
    giving = (each for each in nearest if each.question.telling and _gives(gists, each, asked))
    fitting = list(islice(giving, _MOST_EMBEDDED))
    if not (fitting and ours):
        return []
    (cosines,) = gists.likeness([asked.text], [each.question.text for each in fitting])
    rough = cosines + [0.1 * shared(each) / len(ours) for each in fitting]
    likeliest = [at for at in np.argsort(-rough)[:_MOST_WEIGHED] if rough[at] > _WORTH_WEIGHING]
    return [
        (_score(gists, asked, fitting[at], float(cosines[at])), fitting[at]) for at in likeliest
    ]


def _gives(gists: Gists, entry: Entry, asked: Gist) -> bool:
    """Where to buy a card is no answer to what it costs, nor bike parking to parking."""
    theirs = entry.question
    return (
        asked.decisive <= theirs.decisive.union(entry.told)
        and bool(asked.decisive or not theirs.decisive)
        and all(gists.tells(entry.answer.text, each) for each in asked.wants - theirs.wants)
    )


def _score(gists: Gists, asked: Gist, entry: Entry, gist: float) -> float:
    theirs = entry.question
    whole = float(gists.likeness([asked.sentence], [theirs.sentence])[0, 0])
    answered = _covered(gists, asked.telling, theirs.telling, entry.told)
    meant = _covered(gists, theirs.telling, asked.telling)
    subject = [each for word, each in zip(theirs.telling, meant, strict=True) if word != DIRECTIONS]
    if max(subject, default=1) < _TOUCHED_ON:  # the way to the airport only passes the station
        return 0.0
    ours, others = _weights(gists, asked), _weights(gists, theirs)
    unanswered, unasked = (ours * (1 - answered)).max(), (others * (1 - meant)).max()
    return float(
        0.3 * gist
        + 0.2 * whole
        + 0.35 * np.average(answered, weights=ours)
        + 0.15 * np.average(meant, weights=others)
        - 0.05 * unanswered
        - 0.15 * unanswered * unasked  # one word in place of another: "driving", "drinking"
        + 0.05 * bool(asked.wants & theirs.wants)
        - 0.05 * bool(asked.wants ^ theirs.wants)
    )


def _weights(gists: Gists, gist: Gist) -> NDArray[np.float64]:
    return np.array([_LIGHT if word in gists.light else 1.0 for word in gist.telling])


def _covered(
    gists: Gists, said: Sequence[str], by: Sequence[str], verbatim: Sequence[str] = ()
) -> NDArray[np.float64]:
    """For each word, from 0 to 1, how nearly the others have it."""
    known = stems([*by, *verbatim])
    return np.array(
        [
            1.0
            if stems([word]) <= known
            else float(
                np.interp(gists.likeness([word], by).max(), (_UNRELATED, _SYNONYMOUS), (0, 1))
            )
            for word in said
        ]
    )
