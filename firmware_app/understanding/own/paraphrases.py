"""Says how likely each of the operator's answers is to answer a question as it was put."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from firmware_app.knowledge.answers import Answer
from firmware_app.language.text import words
from firmware_app.understanding.own.gists import Gist, Gists, stems

_MOST_EMBEDDED = 60  # of the operator's answers: those with most words in common
_MOST_WEIGHED = 4
_WORTH_WEIGHING, _THE_SAME = 0.25, 0.8  # cosines
_EMBEDDED_LENGTH = 300  # characters of an answer
_MOST_SWAPPED = 2  # words
_LIGHT = 0.3
_DIRECTIONS = "directions"  # what "get to" and the like are read as
_UNRELATED, _TOUCHED_ON, _SYNONYMOUS = 0.42, 0.55, 0.75  # cosines of two words


@dataclass(frozen=True)
class Entry:
    """An answer, with the name of its place left out."""

    answer: Answer
    question: Gist
    told: Gist  # the answer, after its heading

    @cached_property
    def asked_stems(self) -> set[str]:
        return stems(self.question.telling)

    @cached_property
    def told_stems(self) -> set[str]:
        return stems(self.told.telling)

    @cached_property
    def written(self) -> set[str]:
        """Every word of it, names included."""
        answer = self.answer
        return set(words(f"{answer.heading} {answer.question} {answer.text}"))

    @property
    def text(self) -> str:
        """The answer often has the visitor's words where the question does not."""
        return f"{self.question.sentence}? {self.told.sentence[:_EMBEDDED_LENGTH]}"


class Signs(NamedTuple):
    """What speaks for or against one answer."""

    base: float
    likeness: float  # the cosine of what was asked with the question and its answer
    unanswered: float  # from 0 to 1, for the visitor's word that they come least near
    substitutes: float  # 1 if that word is all that tells the two questions apart
    of_the_place: float  # 1 if it is the place's own: there are few, so chance is slight

    def probability(self, gists: Gists) -> float:
        log_odds = sum(gists.weights[name] * sign for name, sign in self._asdict().items())
        return 1 / (1 + math.exp(-log_odds))


def likeliest(
    gists: Gists, asked: Gist, entries: Sequence[Entry], *, literal: bool
) -> list[tuple[Signs, Entry]]:
    """If `literal`, only those that have a word in common with it are worth embedding."""
    ours = stems(asked.telling)

    def shared(entry: Entry) -> int:
        return 2 * len(ours & entry.asked_stems) + len(ours & entry.told_stems)

    nearest = sorted(filter(shared, entries), key=shared, reverse=True)
    if not literal:
        nearest += (each for each in entries[:_MOST_EMBEDDED] if not shared(each))
    giving = (each for each in nearest if each.question.telling and _gives(gists, each, asked))
    fitting = list(islice(giving, _MOST_EMBEDDED))
    if not (fitting and ours):
        return []
    ranked = sorted(((_likeness(gists, asked, e), e) for e in fitting), key=lambda pair: -pair[0])
    return [
        (_signs(gists, asked, entry, cosine), entry)
        for cosine, entry in ranked[:_MOST_WEIGHED]
        if cosine > _WORTH_WEIGHING and not (literal and _is_only_in_passing(gists, asked, entry))
    ]


def _gives(gists: Gists, entry: Entry, asked: Gist) -> bool:
    """Where to buy a card is no answer to what it costs, nor bike parking to parking."""
    theirs = entry.question
    return (
        asked.decisive <= theirs.decisive.union(entry.told.telling)
        and bool(asked.decisive or not theirs.decisive)
        and all(gists.tells(entry.answer.text, each) for each in asked.wants - theirs.wants)
    )


def _likeness(gists: Gists, asked: Gist, entry: Entry) -> float:
    theirs = entry.question
    if (set(asked.telling), asked.wants) == (set(theirs.telling), theirs.wants):
        return _THE_SAME  # however little its answer is like it
    # Hesitation dilutes a sentence. Among a place's few answers, the telling words alone will do.
    ways = [asked.sentence, asked.text] if entry.answer.about else [asked.sentence]
    return float(gists.likeness(ways, [entry.text]).max())


def _is_only_in_passing(gists: Gists, asked: Gist, entry: Entry) -> bool:
    """The way to the airport only passes the station."""
    subject = [word for word in entry.question.telling if word != _DIRECTIONS]
    return bool(subject and gists.likeness(subject, asked.telling).max() < _TOUCHED_ON)


def _signs(gists: Gists, asked: Gist, entry: Entry, likeness: float) -> Signs:
    """ "Are horses allowed?" is much like "Are dogs allowed?", and is another question."""
    unanswered = _unanswered(gists, asked, entry)
    edits = Levenshtein.editops(asked.sentence.split(), entry.question.sentence.split())
    is_a_swap = len(edits) <= _MOST_SWAPPED and any(each.tag == "replace" for each in edits)
    substitutes = is_a_swap and unanswered > _LIGHT and len(asked.sentence.split()) > 2 * len(edits)
    return Signs(1, likeness, unanswered, substitutes, bool(entry.answer.about))


def _unanswered(gists: Gists, asked: Gist, entry: Entry) -> float:
    known = entry.asked_stems | entry.told_stems
    missing = [word for word in asked.telling if not stems([word]) <= known]
    if not missing:
        return 0.0
    nearest = gists.likeness(missing, entry.question.telling).max(axis=1)
    weights = [_LIGHT if word in gists.light else 1.0 for word in missing]
    return float(max(weights * np.interp(nearest, (_UNRELATED, _SYNONYMOUS), (1, 0))))
