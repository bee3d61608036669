"""Fills in a request for things not yet named: places, events, lists and extremes."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from firmware_app.knowledge.categories import with_broader
from firmware_app.messages import Context, Feature, Filters, Operation, Request, Target, When
from firmware_app.messages.places import WALKED_M_A_MINUTE
from firmware_app.understanding.intents.parser import Parse
from firmware_app.understanding.requests.browsing import (
    is_a_matter_of_taste,
    is_precise,
    made_precise,
)
from firmware_app.understanding.requests.place_filters import (
    amenities_in,
    category_filters,
    is_landmark,
    tastes_in,
)
from firmware_app.understanding.requests.rankings import SOME, how_many_wanted, ranking
from firmware_app.understanding.requests.targets import (
    HERE,
    kinds_with,
    named,
    remembered,
    subjects,
)
from firmware_app.understanding.words.times import read_time
from firmware_app.understanding.words.utterance import Mention, Sort, Utterance

REGIONS = ("continent", "country", "region", "city", "island")
_GO_BY_THEIR_HOURS = frozenset({"food", "bar", "shop", "sight", "pharmacy", "library", "bank"})
_PLANNED_FROM_AFAR = frozenset({"accommodation", "sight"})
_METRES = {"metre": 1, "kilometre": 1000, "mile": 1609.344, "foot": 0.3048, "yard": 0.9144}


def place_search(
    focus: Utterance, operation: Operation, context: Context, now: datetime
) -> Request:
    """Constraints may be anywhere: "I'm vegan, where can we eat? Somewhere with wifi"."""
    whole = focus.whole
    filters = category_filters(focus)
    only_a_symptom = focus.marks("ailment", "feeling") and not focus.mentions()
    if not filters.categories or only_a_symptom:
        filters = category_filters(whole)
    filters = replace(filters, categories=made_precise(filters.categories, whole))
    if filters.categories[:1] in (("food",), ("restaurant",), ("cafe",)):
        settled = focus.mentions(Sort.CATEGORY) or filters.features
        afterthought = () if filters.features else tastes_in(whole.part(focus.end, whole.end))
        stated = [
            each
            for each in tastes_in(whole)
            if each.attribute == "diet" or not settled or each in afterthought
        ]
        if stated:
            serving = ("cafe",) if filters.categories == ("cafe",) else ("food",)
            filters = Filters(serving, tuple(dict.fromkeys((*filters.features, *stated))))
    # Out of the request itself, "free" is more often about time than money.
    amenities = [
        f for f in amenities_in(whole) if f.attribute != "free" or f in amenities_in(focus)
    ]
    origin, within = _whereabouts(focus, context, filters)
    plural = bool(focus.mentions(Sort.CATEGORIES)) or focus.says("places")
    limit = how_many_wanted(focus, plural)
    browsing = not is_precise(focus) and (plural or is_a_matter_of_taste(filters))
    return Request(
        operation=operation,
        kind="venue",
        filters=Filters(
            filters.categories,
            (*filters.features, *amenities),
            _open_at(focus, filters, now),
            within,
            _radius_m(whole),
        ),
        origin=origin,
        skip=int(focus.value("ordinal") or 1) - 1,
        limit=SOME if browsing and limit == 1 else limit,
        browsing=browsing,
        unit=whole.value("unit") if not _radius_m(whole) else None,
        judged=focus.says("best"),
    )


def event_search(focus: Utterance, context: Context, now: datetime) -> Request:
    whole = focus.whole
    kinds = tuple(mark.term.value for mark in whole.marks("event_kind"))
    venue = subjects(focus, ("venue",), context) if focus.mentions(Sort.NAME, Sort.CATEGORY) else ()
    if not venue and focus.says("it") and not focus.says("polar"):
        venue = subjects(focus, ("venue",), context) or remembered(focus, ("venue",), context)
    when = read_time(focus.mentions(Sort.WHEN) or whole.mentions(Sort.WHEN), now)
    filters = Filters(kinds, amenities_in(focus), when, next(iter(venue), None))
    return Request(operation=Operation.LIST, kind="event", filters=filters, limit=SOME)


def world_search(
    focus: Utterance, context: Context, kind: str | None = None, claims: Sequence[Mention] = ()
) -> Request:
    """A list or a count: of cities in a country, or of countries that use a currency."""
    said = focus.marks("kind")
    claims = claims or [*focus.mentions(Sort.CURRENCY), *_spoken(focus)]
    features = [
        Feature(links[0].entity.kind, tuple(link.entity.id for link in links))
        for each in claims
        if (links := each.linked("currency") or each.linked("language"))
    ]
    kind = kind or (said[0].term.value if said else None)
    within = _region(focus, context, claims)
    counting = Operation.COUNT if focus.says("how_many") else None
    if kind in ("language", "currency") and within:
        return Request(
            operation=counting or Operation.LOOK_UP,
            attributes=(kind,),
            targets=(within,),
            kind=kind,
        )
    plural = bool(claims) or any(mark.term.plural for mark in said)
    if not kind and within and within.entities and within.entities[0].kind == "continent":
        kind, plural = "country", True  # "list the Nordic countries"
    limit = how_many_wanted(focus, plural)
    every = (
        kind in ("country", "continent", "region") and limit == SOME and not focus.marks("amount")
    )
    return Request(
        operation=counting or Operation.LIST,
        kind=kind,
        filters=Filters(features=(*features, *subkinds_in(focus)), within=within),
        limit=None if every else limit,
    )


def extreme(parse: Parse, context: Context) -> Request:
    focus = parse.focus
    if not ranking(focus, "superlative"):
        focus = focus.whole
    request = ranked(focus, context)
    candidates = [
        each
        for each in focus.mentions(Sort.NAME)
        if not focus.led_by(each, "in", "of") and not focus.tokens[each.end - 1].possessive
    ]
    if candidates and focus.says("polar") and not focus.says("asking"):
        target = named(candidates[0], focus, (request.kind or "",))
        within = _region(focus, context, besides=candidates)
        return replace(
            request, targets=(target,), yes_no=True, filters=replace(request.filters, within=within)
        )
    return request


def ranked(focus: Utterance, context: Context) -> Request:
    """The request in "the second longest river in Europe"."""
    attribute, ascending = ranking(focus, "superlative") or ("size", False)
    said = focus.marks("kind") or focus.whole.marks("kind")
    last = context.request
    request = Request(
        operation=Operation.EXTREME,
        attributes=(attribute,),
        kind=said[0].term.value if said else None,
        filters=Filters(features=subkinds_in(focus), within=_region(focus, context)),
        ascending=ascending,
        skip=int(focus.value("ordinal") or 1) - 1,
        limit=how_many_wanted(focus, any(mark.term.plural for mark in said[:1])),
        unit=focus.whole.value("unit"),
    )
    if not said and (structures := focus.mentions(Sort.CATEGORY, Sort.CATEGORIES)):
        sort = Feature("feature", (structures[0].terms[0].value,))  # the tallest tower
        return replace(request, kind="landmark", filters=replace(request.filters, features=(sort,)))
    if not said and last and last.kind in kinds_with(attribute):  # "which is the biggest?"
        within = request.filters.within or last.filters.within
        return replace(request, kind=last.kind, filters=replace(last.filters, within=within))
    return request


def subkinds_in(clause: Utterance) -> tuple[Feature, ...]:
    """Words that narrow a kind: an ocean is a sea, and a landlocked country is a country."""
    pairs = (mark.term.value.split("=") for mark in clause.marks("subkind"))
    return tuple(Feature(attribute, tuple(values.split("+"))) for attribute, values in pairs)


def _spoken(focus: Utterance) -> list[Mention]:
    return [each for each in focus.mentions(Sort.ADJECTIVE) if focus.led_by(each, "speak")]


def _region(focus: Utterance, context: Context, besides: Sequence[Mention] = ()) -> Target | None:
    mentions = [
        each
        for each in focus.mentions(Sort.NAME, Sort.ADJECTIVE)
        if each not in besides and (each.sort is Sort.NAME or each.linked(*REGIONS))
    ]
    if mentions:
        return named(mentions[-1], focus, REGIONS)
    if focus.says("here"):
        return HERE
    if not refers_back(focus) or focus.says("world"):
        return None
    found = subjects(focus, REGIONS, context, besides) or remembered(focus, REGIONS, context)
    return next(iter(found), None)


def refers_back(focus: Utterance) -> bool:
    """Whether "there" is a place, as it is not in "is there a bank?"."""
    links = ("near", "in", "to") if focus.says("nearest") else ("near", "in")
    beside_verb = {edge for mark in focus.words("be") for edge in (mark.end, mark.start - 1)}
    return (
        focus.says("its")
        or any(mark.start not in beside_verb for mark in focus.words("there"))
        or any(focus.led_by(mark, *links) for mark in focus.words("it"))
    )


def _whereabouts(
    focus: Utterance, context: Context, filters: Filters
) -> tuple[Target | None, Target | None]:
    """The place to search around, or else the street or town to search in."""
    kinds = kinds_with("distance")
    constraints = [each for each in focus.whole.mentions(Sort.NAME) if focus.led_by(each, "near")]
    if _PLANNED_FROM_AFAR.intersection(with_broader(filters.categories)) and not focus.says(
        "here", "nearest", "nearby"
    ):
        constraints += [  # "we have two nights in Rome, which hotel?"
            each
            for each in focus.whole.mentions(Sort.NAME)
            if focus.led_by(each, "in") and each.links and each.links[0].entity.kind in REGIONS
        ]
    mentions = [
        each
        for each in focus.mentions(Sort.NAME) or constraints
        if each.linked("venue", "street")
        or not focus.led_by(each, "to", "for")
        or focus.says("nearest")
    ]
    if any(each.attribute == "represents" for each in filters.features):
        mentions = [each for each in mentions if not each.linked("country")]
    landmarks = [each for each in focus.mentions(Sort.CATEGORY) if is_landmark(each, focus)]
    if mentions:
        town = focus.led_by(mentions[-1], "in") and any(
            link.exact for link in mentions[-1].linked("city")
        )
        local = any(link.exact for link in mentions[-1].linked("venue", "street"))
        target = named(mentions[-1], focus, REGIONS if town and not local else kinds)
    elif landmarks:
        target = subjects(focus.part(landmarks[0].start, landmarks[0].end), kinds, context)[0]
    elif refers_back(focus) and (
        found := subjects(focus.part(0, 0), kinds, context, focus.mentions())
        or remembered(focus, kinds, context)
    ):
        target = found[0]
    else:
        return None, None
    kind = target.entities[0].kind if target.entities else None
    on_a_street = kind == "street" and bool(mentions) and focus.led_by(mentions[-1], "in")
    return (None, target) if kind in REGIONS or on_a_street else (target, None)


def _open_at(focus: Utterance, filters: Filters, now: datetime) -> When | None:
    asks_open = focus.whole.says("open", "always")
    if not asks_open and not _GO_BY_THEIR_HOURS.intersection(with_broader(filters.categories)):
        return None  # "a bed for tonight": such places seldom list hours
    mentions = focus.mentions(Sort.WHEN) or (focus.whole.mentions(Sort.WHEN) if asks_open else [])
    if not asks_open:  # "now I need a bank" is a change of subject
        mentions = [
            each
            for each in mentions
            if each.terms[0].group != "now"
            or not focus.part(each.end, each.end + 1).says("speaker")
        ]
    return read_time(mentions, now) or (When(now, now) if asks_open else None)


def _radius_m(utterance: Utterance) -> float | None:
    for number in utterance.marks("number"):
        following = utterance.part(number.end, number.end + 1)
        if utterance.led_by(number, "within"):
            if following.value("unit") in _METRES:
                return int(number.term.value) * _METRES[following.value("unit") or ""]
            if minutes := following.value("duration"):
                return int(number.term.value) * int(minutes) * WALKED_M_A_MINUTE
    return None
