"""Whole sentences, put together from words as heard, known names and unknown names."""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from firmware_app.language.text import spelling_key
from firmware_app.speech.names.confusion import Confusion
from firmware_app.speech.names.language_model import ANY_NAME, EDGE, START, History, LanguageModel
from firmware_app.speech.names.spans import PHONE_WEIGHT, SOUND_WEIGHT, Match, Span
from firmware_app.speech.names.transcript import Transcript

_BEAM = 20
_MARGIN = 16.0  # nats
_CANDIDATES = 32
_UNKNOWN_LOG_PRIOR = -4.0
_GAIN_WEIGHT = 0.9  # of how much better the names explain a transcript than its words do
_WORDING_WEIGHT = 0.3  # of how like a visitor's question its words are
_RIVAL_WEIGHT = 0.1  # any more, and speech on other subjects is bent towards the phrasings


class Slot(NamedTuple):
    """A span taken as a name: a known one if it has a match."""

    span: Span
    match: Match | None


@dataclass(frozen=True)
class Candidate:
    transcript: Transcript
    slots: tuple[Slot, ...]
    log_probability: float  # of the sounds heard, under the class model
    merit: float  # comparable between transcripts

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(match.entry.sound.text for _, match in self.slots if match)

    @property
    def has_mentioned_name(self) -> bool:
        return any(match.entry.mentioned for _, match in self.slots if match)

    def text(self, respell_homophones: bool = True) -> str:
        return self.transcript.rewritten(
            (span.first, span.last, match.entry.sound.text)
            for span, match in self.slots
            if match and (respell_homophones or match.entry.sound.phones != span.phones)
        )


_Path = tuple[float, History, tuple[str, ...], tuple[Slot, ...]]  # the third is the names' keys


def find_candidates(
    transcripts: Sequence[Transcript],
    spans: Sequence[Span],
    model: LanguageModel,
    confusion: Confusion,
) -> list[Candidate]:
    """The best sentence for each set of names. The first has no known name."""
    best: dict[tuple[str, ...], Candidate] = {}
    for transcript in transcripts:
        own = [span for span in spans if span.transcript is transcript]
        as_words = _as_words(transcript, model)
        for score, _, keys, slots in _search(transcript, own, model, confusion):
            merit = transcript.log_probability + _WORDING_WEIGHT * as_words
            merit += _GAIN_WEIGHT * (score - as_words + PHONE_WEIGHT * transcript.phone_score)
            if keys not in best or merit > best[keys].merit:
                best[keys] = Candidate(transcript, slots, score, merit)
    nameless = best.pop(())
    return [nameless, *heapq.nlargest(_CANDIDATES, best.values(), key=lambda each: each.merit)]


def best_worded(transcripts: Sequence[Transcript], model: LanguageModel) -> Transcript:
    """The engine's choice, unless a close rival is more like what visitors say."""
    return max(
        transcripts, key=lambda each: each.log_probability + _RIVAL_WEIGHT * _as_words(each, model)
    )


def _as_words(transcript: Transcript, model: LanguageModel) -> float:
    return sum(model.log_probabilities(transcript.tokens))


def _search(
    transcript: Transcript, spans: Sequence[Span], model: LanguageModel, confusion: Confusion
) -> list[_Path]:
    """A beam search from word to word."""
    steps: defaultdict[int, list[tuple[int, str, float, tuple[str, ...], Slot]]] = defaultdict(list)
    for span in spans:
        background = confusion.unknown_cost(span.phones)
        unknown = _UNKNOWN_LOG_PRIOR - background
        steps[span.first].append((span.last, ANY_NAME, unknown, (), Slot(span, None)))
        for match in span.matches:
            sound = match.entry.sound
            known = match.merit - (1 - SOUND_WEIGHT) * background
            if known > unknown - _MARGIN:
                key: tuple[str, ...] = (spelling_key(sound.text),)
                steps[span.first].append(
                    (span.last, ANY_NAME + sound.kind, known, key, Slot(span, match))
                )

    arriving: defaultdict[int, list[_Path]] = defaultdict(list, {0: [(0.0, START, (), ())]})
    for position, word in enumerate([*(word.token for word in transcript.words), EDGE]):
        for score, history, keys, slots in _prune(arriving.pop(position)):
            if not word:
                arriving[position + 1].append((score, history, keys, slots))
                continue
            total = score + model.log_probability(history, word)
            arriving[position + 1].append((total, (history[1], word), keys, slots))
            for last, token, gain, key, slot in steps[position]:
                total = score + model.log_probability(history, token) + gain
                arriving[last].append((total, (history[1], token), keys + key, (*slots, slot)))
    return _prune(arriving[len(transcript.words) + 1])


def _prune(paths: list[_Path]) -> list[_Path]:
    """The best few, and whatever its score the best that has no known name."""
    paths.sort(key=itemgetter(0), reverse=True)
    kept: dict[tuple[History, tuple[str, ...]], _Path] = {}
    for path in paths:
        if len(kept) == _BEAM or path[0] < paths[0][0] - _MARGIN:
            break
        kept.setdefault(path[1:3], path)
    nameless = next(path for path in paths if not path[2])
    kept.setdefault(nameless[1:3], nameless)
    return list(kept.values())
