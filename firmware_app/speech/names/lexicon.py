"""The names that can be heard, how likely each is, and which of them sound like a span."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel

from firmware_app.knowledge.sounds import Sound, Sounds, likeliest_sounds, sounds_like, sounds_of
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.phonemes import blurred
from firmware_app.messages import Point
from firmware_app.messages.places import EARTH_RADIUS_M
from firmware_app.neural.memory import release_freed_memory
from firmware_app.speech.names.scanning import Scanner

Numbers = NDArray[np.int64]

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
_EDITS_BEHIND = 3  # more than the closest name's; no prior makes up for more
_MOST_RARE_EDITS = 2
_MOST_EDITS = 0.8  # for each sound of the span


class Entry(NamedTuple):
    sound: Sound
    log_prior: float  # of the name within its class
    mentioned: bool = False


class Lexicon:
    def __init__(self, knowledge: Knowledge, near: Point | None = None) -> None:
        self._knowledge = knowledge
        self._near = near
        self._load(likeliest_sounds(knowledge, _SCANNED, near))
        release_freed_memory()

    def _load(self, found: Sounds) -> None:
        """Namesakes become one entry, with the weight of them all."""
        _, firsts, groups = np.unique(found.namesake, return_index=True, return_inverse=True)
        order = np.lexsort((firsts, np.strings.str_len(found.blurred)[firsts]))
        weights = np.bincount(groups, self._weights(found))[order]
        self._sounds = sounds = found.only(firsts[order])
        numbers: dict[str, int] = {}
        kinds = [numbers.setdefault(kind, len(numbers)) for kind in sounds.kind.tolist()]
        self._kinds = np.array(kinds, np.intp)
        totals = np.bincount(self._kinds, weights)
        self._totals = dict(zip(numbers, totals.tolist(), strict=True))
        self._log_priors = np.log(weights / totals[self._kinds])
        phones = sounds.blurred.tolist()
        self._scanner = Scanner(phones)
        self._hashes = np.fromiter(map(hash, phones), np.int64)
        self._by_hash = self._hashes.argsort()
        self.likeliest = list(dict.fromkeys(sounds.text[np.argsort(-weights)[:_LIKELIEST]]))

    def __len__(self) -> int:
        return len(self._kinds)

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
        return self._entries([self._by_hash[a:b] for a, b in zip(starts, ends, strict=True)])

    def similar_to(self, spans: Sequence[tuple[str, Callable[[str], float]]]) -> list[list[Entry]]:
        """A shortlist for each span, given as its phones and how well each class fits there."""
        queries = [blurred(phones) for phones, _ in spans]
        edits = self._scanner.distances(queries)
        shortlists = self._entries(
            [
                self._shortlist(edits[query], int(_MOST_EDITS * len(query) + 0.5), fit)
                for query, (_, fit) in zip(queries, spans, strict=True)
            ]
        )
        for entry, sound in self._rare([phones for phones, _ in spans]):
            for query, shortlist in zip(queries, shortlists, strict=True):
                if Indel.distance(sound, query) <= _MOST_RARE_EDITS:
                    shortlist.append(entry)
        return shortlists

    def _shortlist(
        self, edits: NDArray[np.uint8], most: int, fit: Callable[[str], float]
    ) -> Numbers:
        most = min(most, int(edits.min(initial=most)) + _EDITS_BEHIND)
        close = np.flatnonzero(edits <= most)
        if len(close) <= _SHORTLIST:
            return close
        fits = np.array([fit(kind) for kind in self._totals])
        cost = _EDIT_COST * edits[close] - self._log_priors[close] - fits[self._kinds[close]]
        return close[np.argpartition(cost, _SHORTLIST)[:_SHORTLIST]]

    def _entries(self, lists: Sequence[Numbers]) -> list[list[Entry]]:
        """Each name is taken from the columns once, however many lists it is on."""
        numbers, places = np.unique(np.concatenate([*lists, np.arange(0)]), return_inverse=True)
        entries = list(map(Entry, self._sounds.rows(numbers), self._log_priors[numbers].tolist()))
        listed = map(entries.__getitem__, places.tolist())
        return [list(islice(listed, len(each))) for each in lists]

    def _rare(self, spans: Sequence[str]) -> Iterable[tuple[Entry, str]]:
        """With their blurred phones."""
        found = sounds_like(self._knowledge, spans, after=_SCANNED)
        entries = (
            Entry(sound, math.log(weight / max(self._totals.get(sound.kind, 0), weight)))
            for sound, weight in zip(found.rows(), self._weights(found), strict=True)
        )
        return zip(entries, found.blurred, strict=True)

    def _weights(self, sounds: Sounds) -> NDArray[np.float64]:
        weights = np.exp(_FAME * sounds.prior)
        for role, share in _ROLE_SHARES.items():
            weights[sounds.role == role] *= share
        if self._near:  # as on a flat map, which is true where nearness counts
            north = sounds.lat - self._near.lat
            east = (sounds.lon - self._near.lon + 180) % 360 - 180
            degrees = np.hypot(north, east * math.cos(math.radians(self._near.lat)))
            weights *= 1 + np.nan_to_num(_NEAR_M / (EARTH_RADIUS_M * np.radians(degrees) + _HERE_M))
        return weights
