"""Reads a fragment ("and Spain?", "in feet", "the second one") against the last turn."""

from dataclasses import replace
from datetime import datetime

from firmware_app.knowledge.attributes import attributes
from firmware_app.knowledge.categories import with_broader
from firmware_app.knowledge.spelling import LOCAL_KINDS
from firmware_app.messages import Act, Context, Filters, Operation, Request, Target
from firmware_app.understanding.requests.browsing import is_a_matter_of_taste
from firmware_app.understanding.requests.place_filters import (
    amenities_in,
    category_filters,
    tastes_in,
)
from firmware_app.understanding.requests.rankings import ranking
from firmware_app.understanding.requests.stated_values import checking
from firmware_app.understanding.requests.targets import (
    REGIONS,
    by_position,
    kinds_with,
    named,
    names_in,
    subjects,
)
from firmware_app.understanding.requests.town_searches import place_search
from firmware_app.understanding.requests.world_searches import ranked
from firmware_app.understanding.words.times import read_time
from firmware_app.understanding.words.utterance import Sort, Utterance

_ABOUT_TARGETS = (Operation.LOOK_UP, Operation.VERIFY, Operation.COMPARE)


def more(context: Context, *, another: bool) -> Request | None:
    """The next page of a list, or more about a thing."""
    if another:
        context = _search_behind(context) or context
    last = context.request
    if not last:
        return None
    if last.query:
        return replace(last, skip=last.skip + 1)
    if last.seen:
        return replace(last, seen=(*last.seen, *(each.id for each in context.results)))
    if last.operation is Operation.COUNT and last.kind and not last.targets:
        return replace(last, operation=Operation.LIST, limit=None)
    if last.operation in (Operation.LIST, Operation.EXTREME):
        limit = last.limit if last.operation is Operation.EXTREME or last.limit != 1 else 3
        return replace(last, skip=last.skip + len(context.results), limit=limit, yes_no=False)
    if len(last.targets) == 1 and (search := last.targets[0].lookup) and search.kind == "venue":
        return replace(search, skip=search.skip + 1, limit=3)
    things = context.results if len(context.results) == 1 else context.subjects
    if not things:
        return None
    attribute = "location" if last.attributes == ("description",) else "description"
    return Request(attributes=(attribute,), targets=tuple(Target(e.name, (e,)) for e in things))


def _search_behind(context: Context) -> Context | None:
    """After "nearest cafe" and "is it open?", "another one" goes on with the search."""
    for step in reversed(context.steps):
        if step.request and step.request.kind == "venue" and not step.request.targets:
            return step if set(step.results).intersection(context.subjects) else None
    return None


def amended(utterance: Utterance, context: Context, now: datetime) -> Request | None:
    """The last request with the fragment's parts in place of its own, or else a fresh one."""
    last = context.request
    if last:
        request = last
        for amend in (_with_ranking, _with_names, _with_place_wanted, _with_position):
            request = amend(request, utterance, context)
        request = _with_time(request, utterance, context, now)
        request = replace(request, unit=utterance.value("unit") or request.unit)
        if request != last or (
            last.targets and utterance.says("nearest") and not utterance.mentions()
        ):
            return request
    return _fresh(utterance, context, now)


def _fresh(utterance: Utterance, context: Context, now: datetime) -> Request | None:
    if category_filters(utterance).categories and not utterance.mentions(Sort.CURRENCY):
        return place_search(utterance, Operation.LIST, context, now)
    if mentions := utterance.mentions(Sort.NAME, Sort.CURRENCY):
        targets = tuple(named(each, utterance, ()) for each in mentions)
        timed = read_time(utterance.mentions(Sort.WHEN), now)
        if timed and all(each.entities and each.entities[0].kind == "venue" for each in targets):
            return Request(attributes=("hours",), targets=targets, filters=Filters(when=timed))
        return _introduction(targets)
    if len(utterance.tokens) == 1 and utterance.marks("daypart"):  # "Morning!"
        return Request(act=Act.GREET)
    return _new_ranking(utterance, context)


def _new_ranking(utterance: Utterance, context: Context) -> Request | None:
    request = ranked(utterance, context)
    return request if utterance.marks("superlative") and request.kind else None


def _introduction(targets: tuple[Target, ...]) -> Request:
    """Someone who only names a place in town wants to find it."""
    local = all(entity.kind in LOCAL_KINDS for target in targets for entity in target.entities)
    return Request(attributes=("location" if local else "description",), targets=targets)


def _with_ranking(request: Request, utterance: Utterance, context: Context) -> Request:
    found = ranking(utterance, "superlative", "comparative")
    if request.operation not in (Operation.EXTREME, Operation.COMPARE):
        return _new_ranking(utterance, context) or request
    if kind := utterance.value("kind"):
        fresh = ranked(utterance, context)
        request = replace(
            request, kind=kind, filters=replace(fresh.filters, within=request.filters.within)
        )
    if not found:
        return request
    attribute, ascending = found
    if attribute == "size" and request.attributes[0] in ("population", "area"):
        attribute = request.attributes[0]  # "most populous", then "and the smallest?"
    if not utterance.marks("superlative", "comparative"):
        ascending = request.ascending
    return replace(request, attributes=(attribute,), ascending=ascending, skip=0)


def _with_names(request: Request, utterance: Utterance, context: Context) -> Request:
    if claimed := _new_claim(request, utterance):
        return claimed
    about_targets = request.operation in _ABOUT_TARGETS or bool(request.targets)
    kinds = kinds_with(next(iter(request.attributes), "address")) if about_targets else REGIONS
    mentions = names_in(utterance, () if request.kind == "venue" else kinds)
    if not mentions:
        if request.origin and utterance.says("here"):
            return replace(request, origin=None, skip=0)
        widened = utterance.says("world") and not about_targets
        return (
            replace(request, filters=replace(request.filters, within=None)) if widened else request
        )
    targets = tuple(named(each, utterance, kinds) for each in mentions)
    measured = request.kind == "venue" or "distance" in request.attributes
    if measured and utterance.led_by(mentions[0], "from", "near"):
        return replace(
            request, origin=named(mentions[0], utterance, kinds_with("distance")), skip=0
        )
    fits = all(entity.kind in kinds for target in targets for entity in target.entities)
    if request.kind == "event" or (fits and not about_targets):
        if request.kind == "venue" and not utterance.led_by(mentions[0], "in"):
            return _introduction(targets)
        return replace(request, filters=replace(request.filters, within=targets[0]), skip=0)
    if not fits:
        return _introduction(tuple(named(each, utterance, ()) for each in mentions))
    if request.attributes == ("neighbours",) and request.claim:  # "and Italy?"
        return replace(request, claim=tuple(e.id for each in targets for e in each.entities))
    if request.operation is Operation.COMPARE and len(targets) == 1:
        targets = (*request.targets[:1], *targets)
    return replace(request, targets=targets)


def _new_claim(request: Request, utterance: Utterance) -> Request | None:
    """ "And the yen?" or "what about French?", after a question on money or language."""
    for mention in utterance.mentions(Sort.CURRENCY, Sort.ADJECTIVE):
        for kind in ("currency", "language"):
            ids = tuple(link.entity.id for link in mention.linked(kind))
            if ids and request.attributes == (kind,):
                return replace(request, operation=Operation.VERIFY, claim=ids)
            if ids and any(each.attribute == kind for each in request.filters.features):
                features = tuple(
                    replace(f, values=ids) if f.attribute == kind else f
                    for f in request.filters.features
                )
                return replace(request, filters=replace(request.filters, features=features), skip=0)
    return None


def _with_place_wanted(request: Request, utterance: Utterance, context: Context) -> Request:
    wanted = category_filters(utterance)
    if request.kind == "event" and (kind := utterance.value("event_kind")):
        return replace(request, filters=replace(request.filters, categories=(kind,)), skip=0)
    if request.kind == "venue" and request.operation not in _ABOUT_TARGETS:
        narrower = set(with_broader(wanted.categories)) & set(request.filters.categories)
        any_one = wanted.categories and not (narrower or is_a_matter_of_taste(wanted))
        if request.browsing and any_one and not utterance.mentions(Sort.CATEGORIES):
            request = replace(request, limit=1, browsing=False)  # "and a pharmacy?"
        return refined(
            request, replace(wanted, features=(*wanted.features, *amenities_in(utterance)))
        )
    if request.attributes[:1] in (("cuisine",), ("diet",)) and (tastes := tastes_in(utterance)):
        return checking(request, tastes[0])
    described = utterance.mentions(Sort.CATEGORY) and not utterance.mentions(Sort.NAME)
    if described and request.attributes and "venue" in kinds_with(request.attributes[0]):
        definite = not utterance.says("indefinite") and (
            utterance.says("article") or not request.targets
        )
        if definite and request.attributes[0] not in ("location", "description"):
            return replace(request, targets=subjects(utterance, ("venue",), context))
    return request


def refined(search: Request, wanted: Filters) -> Request:
    """A search with further conditions. A new category keeps only the time and the place."""
    last = search.filters
    if not (wanted.categories or wanted.features or wanted.when):
        return search
    renewed = {each.attribute for each in wanted.features}
    kept = tuple(each for each in last.features if each.attribute not in renewed)
    if wanted.categories and wanted.categories != last.categories and not wanted.features:
        kept = ()
    filters = replace(
        last,
        categories=wanted.categories or last.categories,
        features=(*kept, *wanted.features),
        when=wanted.when or last.when,
    )
    return replace(search, filters=filters, skip=0, attributes=())


def _with_position(request: Request, utterance: Utterance, context: Context) -> Request:
    if request.operation is Operation.EXTREME and (ordinal := utterance.value("ordinal")):
        return replace(request, skip=int(ordinal) - 1, limit=1, yes_no=False)
    if utterance.says("other") and len(request.targets) == 1:
        rest = tuple(e for e in request.targets[0].entities if e not in context.subjects)
        if rest:
            return replace(request, targets=(replace(request.targets[0], entities=rest),))
    target = by_position(utterance, context)
    if not target:
        return request
    about_one = request.operation in _ABOUT_TARGETS and len(context.subjects) == 1
    if about_one and target.entities and target.entities[0].kind == context.subjects[0].kind:
        return replace(request, targets=(target,))
    return _introduction((target,))


def _with_time(request: Request, utterance: Utterance, context: Context, now: datetime) -> Request:
    when = read_time(utterance.mentions(Sort.WHEN), now, request.filters.when)
    if not when:
        return request
    on_hours = any(attributes()[name].type == "hours" for name in request.attributes)
    if on_hours or request.kind in ("venue", "event"):
        return replace(request, filters=replace(request.filters, when=when), skip=0)
    if context.subjects and context.subjects[0].kind == "venue":
        return Request(attributes=("hours",), targets=request.targets, filters=Filters(when=when))
    return request
