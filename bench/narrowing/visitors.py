"""Simulated visitors, each with a vague request and a particular place in mind."""

import random
import zlib
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from firmware_app.answering.facets import POOL, is_extra, topics_of
from firmware_app.answering.inquiry import Inquiry
from firmware_app.answering.places import matching
from firmware_app.guide.guide import Guide
from firmware_app.messages import Context, Entity, Feature, Situation
from firmware_app.settings.config import load_settings
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.sources import open_knowledge

OPENINGS = (
    "I am looking for somewhere to eat",
    "is there something to see",
    "I want to go shopping",
    "we need a place to stay",
    "which bars are there",
)
TURNS = 3
_AT = datetime(2027, 3, 10, 12)
_CARES_ABOUT_AN_EXTRA = 0.4


@dataclass(frozen=True)
class Request:
    """A vague request that the kiosk offers to narrow, with all the places that it matches."""

    opening: str
    places: dict[Entity, frozenset[Feature]]  # nearest first, with their topics


@dataclass(frozen=True)
class Visitor:
    request: Request
    target: Entity
    wish: frozenset[Feature]  # what the target is, and some of what it offers


def kiosk() -> tuple[Guide, Situation]:
    """That of GUIDEPOST_HOME, at noon on a Wednesday."""
    paths = Paths.resolve()
    guide = Guide(paths, load_settings(paths), open_knowledge(paths))
    return guide, guide.situation(_AT, clock_trusted=True)


def visitors(guide: Guide, situation: Situation, *, learning: bool, each: int) -> list[Visitor]:
    """So many for each place. Half of the places are targets in learning, and the rest never."""
    rng, inquiry, found = random.Random(0), Inquiry(guide.knowledge, situation), []
    for opening in OPENINGS:
        _, context = guide.turn(opening, Context(), situation)
        if not context.narrowing:
            continue
        venues = list(islice(matching(inquiry, context.request.filters, None, None), 10 * POOL))
        topics = topics_of(inquiry, context.request, venues)
        request = Request(opening, dict(zip(venues, map(frozenset, topics), strict=True)))
        for venue, own in zip(venues, topics, strict=True):
            if zlib.crc32(venue.id.encode()) % 2 == learning:
                found += [Visitor(request, venue, _wish(own, rng)) for _ in range(each)]
    return found


def _wish(topics: list[Feature], rng: random.Random) -> frozenset[Feature]:
    return frozenset(t for t in topics if not is_extra(t) or rng.random() < _CARES_ABOUT_AN_EXTRA)
