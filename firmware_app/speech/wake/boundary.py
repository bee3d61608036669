"""Where the phrase ends, when the question follows in the same breath."""

from functools import cache

import numpy as np

from firmware_app.messages import SAMPLE_RATE, Samples
from firmware_app.speech.loudness import FRAME, frame_powers
from firmware_app.speech.wake.judge import Verdict
from firmware_app.speech.wake.scoring import Scorer, any_of, as_suffix
from firmware_app.speech.whisper.vocabulary import END

_SPACING = 12  # frames that hold one possible cut, at their quietest
_REACH = 150  # frames back. A phrase that ended earlier would have been found earlier
_WORDS_AFTER = 3
_LATENESS = 3 / SAMPLE_RATE  # nats a sample: a scrap of the phrase is better than a lost word


def end_of_phrase(samples: Samples, verdict: Verdict, scorer: Scorer) -> int:
    """The cut at which the audio before fits the phrase, and the audio after fits the rest."""
    whisper, vocabulary = scorer.whisper, scorer.whisper.vocabulary
    lead = vocabulary.encode(verdict.before) if verdict.before else ()
    stops = ((), as_suffix(vocabulary, "."))
    heads = [(*lead, *spelling, *stop, END) for spelling in scorer.spellings for stop in stops]
    opening = " ".join(verdict.after.split()[:_WORDS_AFTER])
    tails = [vocabulary.encode(text) for text in {opening, opening[:1].upper() + opening[1:]}]
    cuts = _dips(samples)

    @cache
    def fit(number: int) -> float:
        head, tail = np.split(samples, [cuts[number]])
        score = any_of(whisper.listen(head).score(heads)) - _LATENESS * len(head)
        return score + (any_of(whisper.listen(tail).score(tails)) if opening else 0)

    numbers = range(len(cuts))
    rough = max(numbers[::2], key=fit)
    return cuts[max(numbers[max(rough - 1, 0) : rough + 2], key=fit)]


def _dips(samples: Samples) -> list[int]:
    loudness = np.convolve(frame_powers(samples), np.ones(3), "same")
    starts = range(max(len(loudness) - _REACH, 0), len(loudness), _SPACING)
    return [(n + int(loudness[n : n + _SPACING].argmin())) * FRAME for n in starts]
