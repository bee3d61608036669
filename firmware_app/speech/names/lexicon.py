"""The names that can be heard, how likely each is, and which of them sound like a span."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from firmware_app.knowledge.sounds import Sound, likeliest_sounds, sounds_like, sounds_of
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.phonemes import blurred
from firmware_app.messages import Point

# This many of a database's pronunciations are compared with each span. A rarer name could only
# win by sounding nearly right, so the index finds those, and size costs no time.
_SCANNED = 50_000
_SHORTLIST = 60
_LIKELIEST = 300
_FAME = 9.0  # nats between the most obscure entity and the most famous
_ROLE_SHARES = {"alias": 0.4, "partial": 0.2}
_NEAR_M = 150_000  # a place at this distance is twice as likely as a far one
_HERE_M = 2_000
_MENTIONED_SHARE = 0.5  # of a class's probability, for the names in the conversation
_EDIT_COST = 4.0  # nats, to set a blurred edit against a prior
_MOST_EDITS = 0.8  # for each sound of the span


class Entry(NamedTuple):
    sound: Sound
    log_prior: float  # of the name within its class
    mentioned: bool = False


class Lexicon:
    def __init__(self, knowledge: Knowledge, near: Point | None = None) -> None:
        self._knowledge = knowledge
        self._near = near
        sounds: dict[tuple[str, str, str], Sound] = {}
        weights: defaultdict[tuple[str, str, str], float] = defaultdict(float)
        self._totals: defaultdict[str, float] = defaultdict(float)
        found = likeliest_sounds(knowledge, _SCANNED, near)
        for sound, weight in zip(found, self._weights(found), strict=True):
            namesakes = sound.text, sound.kind, sound.phones
            sounds.setdefault(namesakes, sound)
            weights[namesakes] += weight
            self._totals[sound.kind] += weight
        self._sounds = list(sounds.values())
        self._blurred = [sound.blurred for sound in self._sounds]
        self._hashes = np.array([hash(phones) for phones in self._blurred], np.int64)
        self._by_hash = self._hashes.argsort()
        numbers = {kind: number for number, kind in enumerate(self._totals)}
        self._kinds = np.array([numbers[sound.kind] for sound in self._sounds], int)
        totals = np.array(list(self._totals.values()))
        self._log_priors = np.log(np.array(list(weights.values())) / totals[self._kinds])
        heaviest = heapq.nlargest(_LIKELIEST, weights, key=weights.__getitem__)
        self.likeliest = list(dict.fromkeys(text for text, _, _ in heaviest))

    def __len__(self) -> int:
        return len(self._sounds)

    def mentioned(self, entity_ids: Iterable[str]) -> list[Entry]:
        """The names of entities in the conversation, with their priors raised."""
        ids = set(entity_ids)
        return [
            Entry(sound._replace(prior=1.0), math.log(_MENTIONED_SHARE / len(ids)), True)
            for sound in sounds_of(self._knowledge, ids)
        ]

    def same_as(self, spans: Sequence[str]) -> list[list[Entry]]:
        """For each span's phones, the likelier names that differ only by similar sounds."""
        hashes = [hash(blurred(phones)) for phones in spans]
        starts = self._hashes.searchsorted(hashes, "left", self._by_hash)
        ends = self._hashes.searchsorted(hashes, "right", self._by_hash)
        return [self._entries(self._by_hash[a:b]) for a, b in zip(starts, ends, strict=True)]

    def similar_to(self, spans: Sequence[tuple[str, Callable[[str], float]]]) -> list[list[Entry]]:
        """A shortlist for each span, given as its phones and how well each class fits there."""
        queries = [blurred(phones) for phones, _ in spans]
        edits = process.cdist(queries, self._blurred, scorer=Indel.distance, dtype=np.uint8)
        rare = self._rare([phones for phones, _ in spans])
        shortlists = []
        for query, (_, fit), row in zip(queries, spans, edits, strict=True):
            close = np.flatnonzero(row <= int(_MOST_EDITS * len(query) + 0.5))
            fits = np.array([fit(kind) for kind in self._totals])
            merit = self._log_priors[close] + fits[self._kinds[close]] - _EDIT_COST * row[close]
            if len(close) > _SHORTLIST:
                close = close[np.argpartition(-merit, _SHORTLIST)[:_SHORTLIST]]
            alike = [each for each in rare if Indel.distance(each.sound.blurred, query) <= 2]
            shortlists.append(self._entries(close) + alike)
        return shortlists

    def _entries(self, numbers: Iterable[int]) -> list[Entry]:
        return [Entry(self._sounds[number], self._log_priors.item(number)) for number in numbers]

    def _rare(self, spans: Sequence[str]) -> list[Entry]:
        found = sounds_like(self._knowledge, spans, after=_SCANNED)
        return [
            Entry(sound, math.log(weight / max(self._totals.get(sound.kind, 0), weight)))
            for sound, weight in zip(found, self._weights(found), strict=True)
        ]

    def _weights(self, sounds: Iterable[Sound]) -> Iterable[float]:
        for sound in sounds:
            weight = math.exp(_FAME * sound.prior) * _ROLE_SHARES.get(sound.role, 1)
            if self._near and sound.lat is not None and sound.lon is not None:
                weight *= 1 + _NEAR_M / (
                    self._near.metres_to(Point(sound.lat, sound.lon)) + _HERE_M
                )
            yield weight
