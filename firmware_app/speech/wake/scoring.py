"""How much likelier some audio makes the phrase."""

from collections.abc import Iterable

import numpy as np

from firmware_app.messages import SAMPLE_RATE, Samples
from firmware_app.speech.wake.phrase import Phrase
from firmware_app.speech.whisper.engine import Whisper
from firmware_app.speech.whisper.vocabulary import Tokens, Vocabulary


class Scorer:
    """A rare spelling scores low whatever is said, so scores count from that of silence.

    This is what lets one threshold serve every phrase.
    """

    def __init__(self, whisper: Whisper, phrase: Phrase) -> None:
        self.whisper = whisper
        self.spellings = [whisper.vocabulary.encode(text) for text in phrase.spellings]
        self.in_silence = self._log_probability(np.zeros(SAMPLE_RATE, np.float32))

    def lift(self, samples: Samples) -> float:
        """In nats, for audio that starts with the phrase."""
        return self._log_probability(samples) - self.in_silence

    def _log_probability(self, samples: Samples) -> float:
        return any_of(self.whisper.listen(samples).score(self.spellings))


def as_suffix(vocabulary: Vocabulary, text: str) -> Tokens:
    """The text's tokens when it comes straight after a word, with no space put first."""
    return vocabulary.encode(f"a{text}")[1:]


def any_of(sequences: Iterable[list[float]]) -> float:
    """The log-probability of one or another, from those of their tokens."""
    return float(np.logaddexp.reduce([sum(scores) for scores in sequences]))
