"""Scores the operator's answers by whether each one answers a question as it was put."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from firmware_app.knowledge.answers import Answer
from firmware_app.understanding.gists import DIRECTIONS, Gist, Gists, stems

_MOST_EMBEDDED = 60  # of the operator's questions: those with most words in common
_MOST_WEIGHED = 4
_WORTH_WEIGHING = 0.3
_TOUCHED_ON = 0.4
_UNRELATED, _SYNONYMOUS = 0.35, 0.75  # cosines of two words


@dataclass(frozen=True)
class Entry:
    """An answer, with the name of its place left out."""

    answer: Answer
    question: Gist
    told: tuple[str, ...]  # the telling words of the answer and of its heading


def scored(gists: Gists, asked: Gist, entries: Sequence[Entry]) -> list[tuple[float, Entry]]:
    """The likeliest few. About 1 is the very question, and under 0.5 is another matter."""
    ours = stems(asked.telling)

    def shared(entry: Entry) -> int:
        return 2 * len(ours & stems(entry.question.telling)) + len(ours & stems(entry.told))

    fitting = [each for each in entries if each.question.telling and _gives(gists, each, asked)]
    fitting = sorted(fitting, key=shared, reverse=True)[:_MOST_EMBEDDED]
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
    ours, theirs = (gists.decisive.intersection(each.telling) for each in (asked, entry.question))
    return (
        ours <= theirs.union(entry.told)
        and (bool(ours) or not theirs)
        and all(gists.tells(entry.answer.text, each) for each in asked.wants - entry.question.wants)
    )


def _score(gists: Gists, asked: Gist, entry: Entry, gist: float) -> float:
    theirs = entry.question
    whole = float(gists.likeness([asked.sentence], [theirs.sentence])[0, 0])
    answered = _covered(gists, asked.telling, theirs.telling, entry.told)
    meant = _covered(gists, theirs.telling, asked.telling)
    subject = [each for word, each in zip(theirs.telling, meant, strict=True) if word != DIRECTIONS]
    if max(subject, default=1) < _TOUCHED_ON:  # the way to the airport only passes the station
        return 0.0
    return (
        0.3 * gist
        + 0.2 * whole
        + 0.35 * float(np.mean(answered))
        + 0.15 * float(np.mean(meant))
        - 0.1 * (1 - min(answered))
        + 0.05 * bool(asked.wants & theirs.wants)
        - 0.05 * bool(theirs.wants ^ asked.wants)
    )


def _covered(
    gists: Gists, said: Sequence[str], by: Sequence[str], verbatim: Sequence[str] = ()
) -> list[float]:
    """For each word, from 0 to 1, how nearly the others have it."""
    known = stems([*by, *verbatim])
    return [
        1.0
        if stems([word]) <= known
        else float(np.interp(gists.likeness([word], by).max(), (_UNRELATED, _SYNONYMOUS), (0, 1)))
        for word in said
    ]
