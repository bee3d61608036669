"""Narrows a search that many places match: which few to show, and which facets to offer."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from firmware_app.answering.inquiry import Inquiry
from firmware_app.answering.schedule import read_schedule
from firmware_app.answering.splitting import Splitter, unlike
from firmware_app.knowledge.categories import with_broader
from firmware_app.knowledge.facets import (
    ANSWERS,
    YES,
    Spelt,
    facts_of,
    normal_form,
    sorting_columns,
)
from firmware_app.knowledge.records import Value
from firmware_app.messages import Entity, Feature, Request, When
from firmware_app.messages.findings import OPEN_NOW, Facets

POOL, _LEAST_POOL = 300, 40  # the nearest matches stand for all of them
_FLAGS = ("wheelchair", "wifi", "outdoor_seating", "takeaway", "free")
_KINDS = ("cuisine", "diet", "stars")
_FEWEST_FACETS = 2
# Categories for whatever fits no other, and a cuisine that only means "cafe".
_SAY_NOTHING = ("attraction", "place", "building", "office", "coffee_shop")


def pool_size(request: Request) -> int:
    """Each further condition leaves less to split, and in a city means reading further afield."""
    fewer: int = 3 ** len(request.filters.features)
    return request.skip + len(request.seen) + max(POOL // fewer, _LEAST_POOL)


def narrow(
    inquiry: Inquiry, request: Request, pool: Sequence[Entity], few: int
) -> tuple[list[Entity], bool, Facets | None]:
    """The places to show, whether there are more, and the facets that split those."""
    wanted = [
        (venue, topics)
        for venue, topics in zip(pool, topics_of(inquiry, request, pool), strict=True)
        if not any(topic in request.passed and not is_extra(topic) for topic in topics)
    ]
    items = [topics for _, topics in wanted]
    seen = [number for number, (venue, _) in enumerate(wanted) if venue.id in request.seen]
    if request.seen:
        shown = unlike(items, seen, few)
    else:
        seen = list(range(min(request.skip, len(items))))
        shown = list(range(len(seen), min(len(seen) + few, len(items))))
    venues = [wanted[number][0] for number in shown]
    extras = {topic for topics in items for topic in topics if is_extra(topic)}
    splitter = Splitter(items, [*seen, *shown], request.passed, extras)
    offered, more = splitter.best(), len(seen) + len(shown) < len(items)
    if len(offered) < _FEWEST_FACETS and not (offered and request.passed):
        return venues, more, None
    passed = (*request.passed, *offered)
    ids = (*request.seen, *(wanted[number][0].id for number in (*seen, *shown)))
    left = Splitter(items, [*seen, *shown], passed, extras).remaining
    otherwise = replace(request, passed=passed, seen=ids, skip=0) if left else None
    facets = tuple((topic, _with(request, topic, inquiry)) for topic in offered)
    return venues, more, Facets(facets, otherwise)


def is_extra(topic: Feature) -> bool:
    """Whether it is something that a place offers, rather than what the place is."""
    return topic.attribute not in ("category", "cuisine")


def topics_of(inquiry: Inquiry, request: Request, venues: Sequence[Entity]) -> list[list[Feature]]:
    """What each could be picked out by, but for what the request has already settled."""
    filters, situation = request.filters, inquiry.situation
    columns = sorting_columns(inquiry.knowledge)
    settled = {each.attribute for each in filters.features} - {"diet"}
    wanted = [name for name in (*_KINDS, *_FLAGS, *columns) if name not in settled]
    timed = ["hours"] if situation.clock_trusted and not filters.when else []
    pointless = {*with_broader(filters.categories), *_SAY_NOTHING}

    @cache
    def is_open(hours: str) -> bool:
        schedule, now = read_schedule(hours, situation.site), situation.now
        return bool(schedule and schedule.is_open(now))

    return [
        [topic for topic in _topics(facts, columns, is_open) if topic.values[0] not in pointless]
        for facts in facts_of(inquiry.knowledge, venues, ["category", *wanted, *timed])
    ]


def _topics(
    facts: Mapping[str, list[Value]], columns: Mapping[str, Spelt], is_open: Callable[[str], bool]
) -> Iterator[Feature]:
    for attribute, values in facts.items():
        first = str(values[0])
        if attribute == "category":  # a shop with a cash machine inside is still a shop
            yield from (Feature(attribute, (each,)) for each in with_broader([first]))
        elif attribute in _KINDS:
            yield from (Feature(attribute, (value,)) for value in values)
        elif attribute == "hours":
            yield from [OPEN_NOW] * is_open(first)
        elif first in ANSWERS:
            yield from [Feature(attribute, YES)] * (first in YES)
        elif spellings := columns.get(attribute, {}).get(normal_form(first)):
            yield Feature(attribute, spellings)


def _with(request: Request, topic: Feature, inquiry: Inquiry) -> Request:
    filters, now = request.filters, inquiry.situation.now
    if topic == OPEN_NOW:
        filters = replace(filters, when=When(now, now))
    elif topic.attribute == "category":
        filters = replace(filters, categories=(str(topic.values[0]),))
    else:
        filters = replace(filters, features=(*filters.features, topic))
    return replace(request, filters=filters, skip=0, seen=())
