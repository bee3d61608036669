"""Fills in a request for a list, a count or an extreme of the world's places."""

from collections.abc import Sequence
from dataclasses import replace

from firmware_app.messages import Context, Feature, Filters, Operation, Request, Target
from firmware_app.understanding.intents.parser import Parse
from firmware_app.understanding.requests.rankings import SOME, how_many_wanted, ranking, unit_wanted
from firmware_app.understanding.requests.targets import (
    HERE,
    REGIONS,
    kinds_with,
    named,
    refers_back,
    remembered,
    subjects,
)
from firmware_app.understanding.words.utterance import Mention, Sort, Utterance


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
        unit=unit_wanted(focus),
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
