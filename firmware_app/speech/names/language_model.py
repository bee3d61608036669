"""Trigrams over words and classes of names, such as "how high is $peak"."""

import json
import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from firmware_app.messages import DamagedAssetError
from firmware_app.neural.arrays import load_array
from firmware_app.speech.names.rarity import Rarity

LANGUAGE_MODEL_FOLDER = "language-model"
ANY_NAME = "$"  # the class that all others back off to
EDGE = "."  # stands before and after a sentence

History = tuple[str, str]
START: History = (EDGE, EDGE)

# Templates repeat themselves, so their counts overstate how well they foresee a visitor.
_LEAST_BACK_OFF = 0.2
_CLASS_SHARE = 0.7  # of the mixture; the rest treats all classes as one
_UNSEEN_CLASS = 0.02
_FEW_WORDS = 150
_BACK_OFF = ""  # stands for the share that a history leaves to the shorter one
_WORD_BITS = 20
_REMEMBERED = 5000


def write_language_model(sentences: Iterable[Sequence[str]], folder: Path) -> None:
    """Names in `sentences` are class tokens. Each n-gram is one number, in a sorted array."""
    counts: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        tokens = [*START, *sentence, EDGE]
        merged = [_merge(token) for token in tokens]
        for end in range(2, len(tokens)):
            # A history that is free of names is the same in both models.
            for history in {tuple(tokens[end - 2 : end]), tuple(merged[end - 2 : end])}:
                counts[history][tokens[end]] += 1
            for last in {tokens[end - 1], merged[end - 1]}:
                counts[last,][tokens[end]] += 1
            counts[()][tokens[end]] += 1
    words = list(_smooth(counts[()]))
    numbers = _numbered(words)
    shares = {
        _key(numbers, (*history, token)): share
        for history, following in counts.items()
        for token, share in _smooth(following).items()
    }
    keys = sorted(shares)
    folder.mkdir(exist_ok=True)
    (folder / "words.json").write_text(json.dumps(words))
    np.save(folder / "grams.npy", np.array(keys, np.int64))
    np.save(folder / "shares.npy", np.array([shares[key] for key in keys], np.float32))


def _smooth(following: Counter[str]) -> dict[str, float]:
    """Witten-Bell, with a floor under the back-off weight."""
    total = following.total()
    back_off = max(len(following) / (len(following) + total), _LEAST_BACK_OFF)
    names = sum(count for token, count in following.items() if token.startswith(ANY_NAME))
    counts = {**following, ANY_NAME: names} if names else following
    shares = {token: (1 - back_off) * count / total for token, count in counts.items()}
    return shares | {_BACK_OFF: back_off}


def _numbered(words: Iterable[str]) -> dict[str, int]:
    """From one: zero would not show in a key."""
    return {word: number for number, word in enumerate(words, 1)}


def _key(numbers: dict[str, int], gram: Iterable[str]) -> int:
    key = 0
    for word in gram:
        key = key << _WORD_BITS | numbers.get(word, len(numbers) + 1)
    return key


def _merge(token: str) -> str:
    return ANY_NAME if token.startswith(ANY_NAME) else token


class LanguageModel:
    """Any word has a probability: those outside the phrasings are priced by their rarity."""

    def __init__(self, folder: Path, rarity: Rarity) -> None:
        try:
            self._numbers = _numbered(json.loads((folder / "words.json").read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise DamagedAssetError(folder / "words.json") from error
        self._grams = load_array(folder / "grams.npy").data
        self._shares = load_array(folder / "shares.npy").data
        if self._grams.shape != self._shares.shape or not self._share((), _BACK_OFF):
            raise DamagedAssetError(folder)
        self._rarity = rarity
        self._probability = lru_cache(maxsize=_REMEMBERED)(self._interpolate)
        self._back_off = lru_cache(maxsize=_REMEMBERED)(partial(self._share, token=_BACK_OFF))
        # Near 1 for a closed grammar of a few words, which speakers can be held to; else near 0.
        self.strictness = 1 / (1 + (len(self._numbers) / _FEW_WORDS) ** 2)
        self.log_probability = lru_cache(maxsize=_REMEMBERED)(self._log_probability)

    def __contains__(self, word: object) -> bool:
        return word in self._numbers

    def log_probabilities(self, tokens: Sequence[str]) -> list[float]:
        """Of each token after the first two."""
        return list(map(self.log_probability, pairwise(tokens), tokens[2:]))

    def _log_probability(self, history: History, token: str) -> float:
        merged = _merge(history[0]), _merge(history[1])
        general = self._probability(merged, _merge(token))
        if token != ANY_NAME and token.startswith(ANY_NAME):
            of_class, of_all = (self._share((), each) for each in (token, ANY_NAME))
            general *= max(of_class / (of_all or 1), _UNSEEN_CLASS)
        specific = self._probability(history, token)
        return math.log(_CLASS_SHARE * specific + (1 - _CLASS_SHARE) * general + 1e-300)

    def _interpolate(self, context: tuple[str, ...], token: str) -> float:
        if context:
            shorter = self._probability(context[1:], token)
        else:
            shorter = 1e-4 if token.startswith(ANY_NAME) else math.exp(-self._rarity(token))
        back_off = self._back_off(context)
        return self._share(context, token) + back_off * shorter if back_off else shorter

    def _share(self, context: tuple[str, ...], token: str) -> float:
        key = _key(self._numbers, (*context, token))
        at = bisect_left(self._grams, key)
        return self._shares[at] if at < len(self._grams) and self._grams[at] == key else 0.0
