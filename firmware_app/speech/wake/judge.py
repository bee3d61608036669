"""The second look: a model writes down what it hears, and the phrase is set against it."""

import math
from dataclasses import dataclass

from firmware_app.messages import SAMPLE_RATE, Samples
from firmware_app.speech.wake.phrase import Phrase
from firmware_app.speech.wake.scoring import Scorer, any_of, as_suffix
from firmware_app.speech.whisper.engine import Whisper
from firmware_app.speech.whisper.search import extend_draft
from firmware_app.speech.whisper.vocabulary import END

_TOKENS_A_SECOND = 7
_PUNCTUATION = ".,?!"


@dataclass(frozen=True)
class Verdict:
    lift: float  # of the phrase where it seems to lie, over its score in silence
    cost: float  # how much worse the audio fits with the phrase in place of the words heard
    before: str  # the words on either side of it
    after: str

    @property
    def sides(self) -> int:
        """How many of its two sides have other words."""
        return bool(self.before) + bool(self.after)


@dataclass(frozen=True)
class Rule:
    """The same for every phrase. `bench.wake.fit` prints weights, and what thresholds let in."""

    lift_weight: float
    cost_weight: float
    thresholds: tuple[float, float, float]  # by `sides`: in running talk it may be part of a name

    def accepts(self, verdict: Verdict) -> bool:
        score = self.lift_weight * verdict.lift - self.cost_weight * verdict.cost
        return score > self.thresholds[verdict.sides]


RULES = {"base": Rule(5.39, 3.31, (1.3, 2.9, 3.7)), "tiny": Rule(3.35, 2.81, (0.5, 1.0, 1.5))}


class Judge:
    def __init__(self, whisper: Whisper, phrase: Phrase) -> None:
        self._phrase = phrase
        self._scorer = Scorer(whisper, phrase)

    def weigh(self, samples: Samples) -> Verdict:
        """The phrase may lie anywhere in the audio."""
        whisper, spellings = self._scorer.whisper, self._scorer.spellings
        tree = whisper.listen(samples)
        heard = extend_draft(tree, (), _TOKENS_A_SECOND * (1 + len(samples) // SAMPLE_RATE))
        words = whisper.vocabulary.decode(heard).split()
        first, last = self._phrase.find_in(words)
        before, after = " ".join(words[:first]), " ".join(words[last:])

        lead = whisper.vocabulary.encode(before) if before else ()
        stop = "".join(sign for sign in "".join(words[first:last])[-1:] if sign in _PUNCTUATION)
        tail = (*as_suffix(whisper.vocabulary, f"{stop} {after}".rstrip()), END)
        as_heard, *respelt = tree.score([(*heard, END), *(lead + s + tail for s in spellings)])
        own = any_of(scores[len(lead) : -len(tail)] for scores in respelt)
        lift, cost = own - self._scorer.in_silence, sum(as_heard) - any_of(respelt)
        return Verdict(_damped(lift), _damped(cost), before, after)


def _damped(nats: float) -> float:
    """Long phrases have larger scores of either sign, and should not be surer for that alone."""
    return math.asinh(nats / 4)
