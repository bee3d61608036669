"""Says which request a clause makes, and how like a known phrasing it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from firmware_app.messages import Act, Operation
from firmware_app.neural.embedding import Embedder, Vectors
from firmware_app.understanding.intents.features import view
from firmware_app.understanding.intents.model import Model
from firmware_app.understanding.words.utterance import Utterance

# The regression is sharp but overfits wordings; the nearest phrasing steadies it.
_REGRESSION_WEIGHT, _LIKENESS_WEIGHT = 0.8, 2.0
_NEAR = 1.05  # just over a perfect cosine, so that a near match counts steeply


@dataclass(frozen=True)
class Intent:
    """What a table of phrasings means."""

    number: int
    act: Act
    operation: Operation
    attribute: str | None
    kind: str | None
    claim: str | None
    negated: bool
    here: bool  # with no place named it is about the kiosk's, whatever came before
    follows: str | None  # "amend" or "more" the last request, or ask for "nothing"
    vocabulary: frozenset[str]


@dataclass(frozen=True)
class Judgement:
    clause: Utterance
    probabilities: Vectors  # by intent number
    likenesses: Vectors  # the cosine to the nearest of each intent's phrasings


class Classifier:
    def __init__(self, model: Model, embedder: Embedder, stand_ins: Mapping[str, str]) -> None:
        self._model, self._embedder, self._stand_ins = model, embedder, stand_ins
        self._rows = {gram: row for row, gram in enumerate(model.grams)}
        self._first_examples = [table["first_example"] for table in model.intents]
        self.intents = [_intent(number, table) for number, table in enumerate(model.intents)]

    def judge(self, clauses: Sequence[Utterance]) -> list[Judgement]:
        views = [view(clause, self._stand_ins) for clause in clauses]
        embeddings = self._embedder.embed([each.sentence for each in views])
        logits = embeddings @ self._model.weights + self._model.bias
        for row, each in zip(logits, views, strict=True):
            known = sorted(self._rows[gram] for gram in each.grams if gram in self._rows)
            row += self._model.gram_weights[known].sum(axis=0)
        [cosines] = self._model.cosines.run(["examples"], {"embeddings": embeddings})
        likenesses = np.maximum.reduceat(cosines, self._first_examples, axis=1)
        logits *= _REGRESSION_WEIGHT
        logits -= _LIKENESS_WEIGHT * np.log(_NEAR - likenesses)
        probabilities = softmax(logits)
        return list(map(Judgement, clauses, probabilities, likenesses))

    def nearest_need(self, words: str) -> tuple[str, float]:
        """The categories for the listed need that is closest in meaning, and its cosine."""
        [cosines] = self._model.cosines.run(
            ["needs"], {"embeddings": self._embedder.embed([words])}
        )
        return self._model.needs[int(cosines.argmax())], float(cosines.max())


def softmax(logits: Vectors) -> Vectors:
    odds: Vectors = np.exp(logits - logits.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def _intent(number: int, table: Mapping[str, Any]) -> Intent:
    return Intent(
        number=number,
        act=Act(table.get("act", Act.ASK)),
        operation=Operation(table.get("operation", Operation.LOOK_UP)),
        attribute=table.get("attribute"),
        kind=table.get("kind"),
        claim=table.get("claim"),
        negated=table.get("negated", False),
        here=table.get("here", False),
        follows=table.get("follows"),
        vocabulary=frozenset(table["vocabulary"]),
    )
