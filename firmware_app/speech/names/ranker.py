"""Turns evidence into a probability for each candidate."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from firmware_app.speech.names.confusion import Confusion
from firmware_app.speech.names.evidence import Evidence, Floats


@dataclass(frozen=True)
class Ranker:
    """A sentence's score is linear in its own evidence, plus a small network's for each name.

    The network sees no word and no class, so it holds for any phrasings and any names.
    """

    sentence: Floats
    slot: Floats
    hidden: Floats  # [slot feature, unit]
    bias: Floats
    output: Floats

    def probabilities(self, evidence: Evidence) -> Floats:
        units = np.tanh(evidence.slots @ self.hidden + self.bias)
        slots = evidence.slots @ self.slot + units @ self.output
        scores = evidence.sentences @ self.sentence
        scores += np.bincount(evidence.owners, slots, len(scores))
        return np.asarray(np.exp(scores - np.logaddexp.reduce(scores)))


@dataclass(frozen=True)
class Fitted:
    """All that bench/speech/fit.py learns from generated speech."""

    confusion: Confusion
    by_text: Ranker  # for an engine that gives nothing but words
    by_phones: Ranker  # for one that gives phones as well
    by_audio: Ranker  # and for one that then scores the best candidates

    @classmethod
    def load(cls, path: Path) -> "Fitted":
        tables = json.loads(path.read_bytes())

        def arrays(name: str) -> dict[str, Any]:
            return {field: np.array(values, np.float32) for field, values in tables[name].items()}

        return cls(
            Confusion(**arrays("confusion")),
            *(Ranker(**arrays(name)) for name in ("by_text", "by_phones", "by_audio")),
        )
