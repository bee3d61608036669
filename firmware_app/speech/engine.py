"""What the recogniser asks of a speech-to-text model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from firmware_app.messages import Samples

Scorer = Callable[[Sequence[str]], list[float]]
"""The log-probability of each sentence, given one utterance's audio."""


@dataclass(frozen=True)
class Hypothesis:
    text: str
    log_probability: float = 0.0


@dataclass(frozen=True)
class Decoding:
    """An engine's account of one utterance."""

    hypotheses: tuple[Hypothesis, ...] = ()  # best first; none if it made out no speech
    score: Scorer | None = None  # if the engine can weigh sentences that it did not propose
    # If it can tell: [frame, phone and then blank] logits, in the order of `PHONES`
    phones: NDArray[np.float32] | None = None


class Stream(Protocol):
    """One utterance, decoded as it grows."""

    def update(self, samples: Samples) -> str:
        """The best guess at all the audio so far. Each call's audio extends the last's."""


class Engine(Protocol):
    def decode(self, samples: Samples) -> Decoding:
        """Has no side effects."""

    def stream(self) -> Stream: ...
