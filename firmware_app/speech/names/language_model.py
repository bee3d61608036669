"""Trigrams over words and classes of names, such as "how high is $peak"."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from firmware_app.messages import DamagedAssetError
from firmware_app.speech.names.rarity import Rarity

LANGUAGE_MODEL_FILE = "language-model.json"
ANY_NAME = "$"  # the class that all others back off to
EDGE = "."  # stands before and after a sentence

History = tuple[str, str]
START: History = (EDGE, EDGE)

# Templates repeat themselves, so their counts overstate how well they foresee a visitor.
_LEAST_BACK_OFF = 0.2
_CLASS_SHARE = 0.7  # of the mixture; the rest treats all classes as one
_UNSEEN_CLASS = 0.02
_FEW_WORDS = 150

Table = dict[str, dict[str, float]]
"""For each history, what may follow it. Under "" is the share left to the shorter history."""


def write_language_model(sentences: Iterable[Sequence[str]], path: Path) -> None:
    """Names in `sentences` are class tokens."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        tokens = [*START, *sentence, EDGE]
        merged = [_merge(token) for token in tokens]
        for end in range(2, len(tokens)):
            # A history that is free of names is the same in both models.
            for history in {tuple(tokens[end - 2 : end]), tuple(merged[end - 2 : end])}:
                counts[" ".join(history)][tokens[end]] += 1
            for last in {tokens[end - 1], merged[end - 1]}:
                counts[last][tokens[end]] += 1
            counts[""][tokens[end]] += 1
    table = {history: _smooth(following) for history, following in counts.items()}
    path.write_text(json.dumps(table, separators=(",", ":")), encoding="utf-8")


def _smooth(following: Counter[str]) -> dict[str, float]:
    """Witten-Bell, with a floor under the back-off weight."""
    total = following.total()
    back_off = max(len(following) / (len(following) + total), _LEAST_BACK_OFF)
    names = sum(count for token, count in following.items() if token.startswith(ANY_NAME))
    counts = {**following, ANY_NAME: names} if names else following
    shares = {token: (1 - back_off) * count / total for token, count in counts.items()}
    return {token: float(f"{share:.3g}") for token, share in (shares | {"": back_off}).items()}


def _merge(token: str) -> str:
    return ANY_NAME if token.startswith(ANY_NAME) else token


class LanguageModel:
    """Any word has a probability: those outside the phrasings are priced by their rarity."""

    def __init__(self, path: Path, rarity: Rarity) -> None:
        try:
            self._table: Table = json.loads(path.read_bytes())
        except (OSError, ValueError) as error:
            raise DamagedAssetError(path) from error
        self._rarity = rarity
        # Near 1 for a closed grammar of a few words, which speakers can be held to; else near 0.
        self.strictness = 1 / (1 + (len(self._table[""]) / _FEW_WORDS) ** 2)
        self.log_probability = lru_cache(maxsize=50_000)(self._log_probability)

    def __contains__(self, word: object) -> bool:
        return word in self._table[""]

    def log_probabilities(self, tokens: Sequence[str]) -> list[float]:
        """Of each token after the first two."""
        return list(map(self.log_probability, pairwise(tokens), tokens[2:]))

    def _log_probability(self, history: History, token: str) -> float:
        merged = _merge(history[0]), _merge(history[1])
        general = self._interpolate(merged, _merge(token))
        if token != ANY_NAME and token.startswith(ANY_NAME):
            unigrams = self._table[""]
            general *= max(unigrams.get(token, 0) / unigrams.get(ANY_NAME, 1), _UNSEEN_CLASS)
        specific = self._interpolate(history, token)
        return math.log(_CLASS_SHARE * specific + (1 - _CLASS_SHARE) * general + 1e-300)

    def _interpolate(self, history: History, token: str) -> float:
        probability = 1e-4 if token.startswith(ANY_NAME) else math.exp(-self._rarity(token))
        for context in ("", history[1], " ".join(history)):
            if following := self._table.get(context):
                probability = following.get(token, 0) + following[""] * probability
        return probability
