"""What speaks for and against each candidate, as numbers for the ranker."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel, Levenshtein

from firmware_app.language.text import spelling_key
from firmware_app.speech.names.confusion import Confusion
from firmware_app.speech.names.lattice import Candidate, Slot
from firmware_app.speech.names.rarity import Rarity
from firmware_app.speech.names.spans import Span
from firmware_app.speech.names.transcript import Transcript

Floats = NDArray[np.float64]

_SPAN_FEATURES = 15
_MATCH_FEATURES = 23
_TEMPERATURE = 2.0  # flattens the N-best list, whose first entry is overrated on names


@dataclass(frozen=True)
class Evidence:
    sentences: Floats  # [candidate, feature]
    slots: Floats  # [slot, feature]
    owners: NDArray[np.int64]  # the candidate of each slot

    def of(self, chosen: Sequence[int]) -> "Evidence":
        """For some of the candidates, in their new order."""
        slots, owners = np.nonzero(self.owners[:, None] == np.array(chosen))
        return Evidence(self.sentences[list(chosen)], self.slots[slots], owners)

    def with_acoustics(self, losses: Floats) -> "Evidence":
        """Adds how many nats worse than its transcript each candidate fits the audio."""
        columns = np.column_stack([losses, np.arcsinh(losses)])
        # A sentence's loss is put down to its respelt names, in equal shares.
        respelt = self.slots[:, -1]
        counts = np.maximum(np.bincount(self.owners, respelt, len(losses)), 1)
        shares = (losses / counts)[self.owners] * respelt
        slots = np.column_stack([self.slots, shares, np.arcsinh(shares)])
        return Evidence(np.column_stack([self.sentences, columns]), slots, self.owners)


def gather_evidence(
    candidates: Sequence[Candidate],
    transcripts: Sequence[Transcript],
    confusion: Confusion,
    rarity: Rarity,
    strictness: float,
) -> Evidence:
    """The first candidate and the first transcript are what the others are measured against."""
    best, nameless = transcripts[0], candidates[0]
    sentences = [
        [
            strictness * (each.merit - nameless.merit),
            each.transcript.log_probability - best.log_probability,
            each.log_probability - nameless.log_probability,
            each.merit - nameless.merit,
            each.transcript.phone_score - best.phone_score,
        ]
        for each in candidates
    ]
    slots = [slot for candidate in candidates for slot in candidate.slots]
    features = _SlotFeatures(transcripts, confusion, rarity, list(dict.fromkeys(slots)))
    rows = np.array([features.rows[slot] for slot in slots], float)
    owners = np.repeat(np.arange(len(candidates)), [len(each.slots) for each in candidates])
    return Evidence(np.array(sentences), rows.reshape(-1, _SPAN_FEATURES + _MATCH_FEATURES), owners)


class _SlotFeatures:
    """Compares each slot with what every transcript has in its place."""

    def __init__(
        self,
        transcripts: Sequence[Transcript],
        confusion: Confusion,
        rarity: Rarity,
        slots: Sequence[Slot],
    ) -> None:
        self._transcripts = transcripts
        self._rarity = rarity
        scores = np.array([each.log_probability for each in transcripts]) / _TEMPERATURE
        self._shares = np.exp(scores - np.logaddexp.reduce(scores))
        spans = dict.fromkeys(slot.span for slot in slots)
        self._versions = {span: self._counterparts(span) for span in spans}
        heard = {phones for versions in self._versions.values() for phones, _ in versions}
        self._unknown = {phones: confusion.unknown_cost(phones) for phones in heard}
        pairs = [
            (match.entry.sound.phones, phones)
            for span, match in slots
            if match
            for phones, _ in self._versions[span]
        ]
        costs = confusion.cost(*zip(*pairs, strict=True)).tolist() if pairs else []
        self._costs = dict(zip(pairs, costs, strict=True))
        described = {span: self._describe_span(span) for span in spans}
        self.rows = {slot: described[slot.span] + self._describe_match(slot) for slot in slots}

    def _counterparts(self, span: Span) -> list[tuple[str, str]]:
        """Phones and spelling."""
        places = [
            (span.first, span.last)
            if other is span.transcript
            else span.transcript.counterpart(span.first, span.last, other)
            for other in self._transcripts
        ]
        return [
            (other.phones(*place), spelling_key(other.said(*place)))
            for other, place in zip(self._transcripts, places, strict=True)
        ]

    def _describe_span(self, span: Span) -> list[float]:
        words, best = span.transcript.words, self._transcripts[0]
        beside = [*words[max(span.first - 1, 0) : span.first], *words[span.last : span.last + 1]]
        agreement = [
            Levenshtein.normalized_similarity(span.phones, p) for p, _ in self._versions[span]
        ]
        as_words, after = span.fit_as_words()
        return [
            span.model.strictness,
            math.log(len(span.phones)),
            span.last - span.first,
            span.capitals / (span.last - span.first),
            span.first == 0,
            sum(word.capitalised for word in beside),  # it may be part of a longer name
            as_words,
            as_words / len(span.phones),
            after,
            self._rarity(span.transcript.said(span.first, span.last)),
            float(self._shares @ agreement),
            math.log1p(-best.log_probability / len(best.words)),  # how unclear the audio is
            best.phone_score / (len(best.phones(0, len(best.words))) + 1),
            span.phone_score,
            span.phone_score / len(span.phones),
        ]

    def _describe_match(self, slot: Slot) -> list[float]:
        span, match = slot
        if match is None:
            return [0, *span.fit(""), *[0] * (_MATCH_FEATURES - 3)]
        sound, log_prior, _ = match.entry
        key, versions = spelling_key(sound.text), self._versions[span]
        # How much likelier the sounds heard are from this name than from an unknown one
        odds = np.array([self._unknown[p] - self._costs[sound.phones, p] for p, _ in versions])
        own = self._transcripts.index(span.transcript)
        spelling = np.array([Indel.normalized_similarity(key, said) for _, said in versions])
        return [
            1,
            *span.fit(sound.kind),
            log_prior,
            sound.prior,
            sound.role == "alias",
            sound.role == "partial",
            math.log(len(sound.phones)),
            self._rarity(sound.text),
            odds[own],
            odds[own] / max(len(sound.phones), len(span.phones)),
            float(self._shares @ odds),
            float(self._shares @ odds) / len(sound.phones),
            odds.max(),
            match.gain,
            math.asinh(match.gain),
            span.phone_score + match.gain,
            (span.phone_score + match.gain) / len(sound.phones),
            spelling[own],
            float(self._shares @ spelling),
            float(self._shares @ (spelling == 1)),
            spelling[own] == 1,
            sound.phones != span.phones,  # respelt; `with_acoustics` reads the last column
        ]
