"""Fills in a request about particular things: look up, verify, count or compare."""

from dataclasses import replace
from datetime import datetime

from firmware_app.knowledge.attributes import attributes
from firmware_app.messages import Act, Context, Feature, Filters, Operation, Request, Target
from firmware_app.understanding.parsing import Parse
from firmware_app.understanding.places import tastes_in
from firmware_app.understanding.rankings import ranking
from firmware_app.understanding.searches import sorts_in, world_search
from firmware_app.understanding.targets import (
    HERE,
    kinds_with,
    named,
    names_in,
    remembered,
    subjects,
)
from firmware_app.understanding.times import read_time, whole_day
from firmware_app.understanding.utterance import Mark, Mention, Sort, Utterance

_CONTAINERS = ("continent", "country", "region", "city")


def lookup(parse: Parse, context: Context, now: datetime) -> Request:
    intent, focus = parse.intent, parse.focus
    assert intent.attribute
    asked = sorted([(intent, focus), *parse.also], key=lambda each: each[1].start)
    asked.sort(key=lambda each: each[0].operation is not Operation.VERIFY)
    wanted = tuple(dict.fromkeys(each.attribute for each, _ in asked if each.attribute))
    request = Request(
        operation=asked[0][0].operation,
        attributes=wanted,
        negated=asked[0][0].negated,
        unit=focus.whole.value("unit"),
        limit=None,
    )
    kinds = kinds_with(intent.attribute)
    claims = _claims(parse)
    origin, route_ends = _origin(focus, context) if intent.attribute == "distance" else (None, [])
    targets = _targets(parse, context, besides=[*claims, *route_ends])
    for other, clause in parse.also:  # "how much is the zoo, and how much is the aquarium?"
        if other is intent:
            further = subjects(clause, kinds, context)
            both = (*further, *targets) if clause.start < focus.start else (*targets, *further)
            targets = tuple(dict.fromkeys(both))
    strangers = [
        each
        for each in focus.mentions(Sort.NAME)
        if not (each.links or each.lookup or focus.led_by(each, "own"))
    ]
    if targets and any(
        focus.text(each) not in [target.said for target in targets]
        for each in strangers
        if each not in (*claims, *route_ends)
    ):
        return Request(act=Act.OTHER)  # "Rome under Augustus" is not Rome
    if claims and not targets:
        if intent.claim in ("currency", "language") and (
            focus.says("asking") or not focus.says("it", "here")
        ):
            return world_search(focus, context, kind="country", claims=claims)
        if intent.claim in ("city", "country", "place") and (
            focus.says("asking") or not focus.says("it")
        ):
            targets, claims = (named(claims[0], focus, kinds),), []
    if (
        intent.attribute == "country"
        and not targets
        and (money := focus.whole.mentions(Sort.CURRENCY))
    ):
        return world_search(focus.part(0, 0), context, kind="country", claims=money)
    if intent.attribute == "calling_code" and not targets and (code := focus.whole.value("number")):
        dialled = Feature("calling_code", (f"+{code.lstrip('0')}",))
        return Request(
            operation=Operation.LIST,
            kind="country",
            filters=Filters(features=(dialled,)),
            limit=None,
        )
    local = attributes()[intent.attribute].via is not None and not focus.says("there", "its")
    if not targets and focus.says("world"):
        targets = (Target("", world=True),)
    if not targets and "venue" not in kinds and (focus.says("here") or (local and intent.here)):
        targets = (HERE,)
    recalled = not targets
    if recalled:
        targets = remembered(focus, kinds, context) or ((HERE,) if local else ())
    request = replace(
        request,
        targets=targets,
        origin=origin,
        filters=_timing(request, parse, context, now, recalled),
    )
    if len(wanted) > 1:
        return request
    return _as_a_check(request, claims, parse)


def comparison(parse: Parse, context: Context) -> Request:
    focus = parse.focus
    attribute, ascending = ranking(focus.whole, "comparative", "superlative") or (
        focus.value("measure") or "size",
        False,
    )
    if focus.says("nearest"):
        attribute, ascending = "distance", True
    kinds = kinds_with(attribute)
    mentions = focus.mentions(Sort.NAME)
    if len(mentions) < 2:
        mentions = focus.whole.mentions(Sort.NAME)[-2:]
    targets = tuple(named(each, focus, kinds) for each in mentions)
    if len(targets) < 2:
        earlier = [
            *remembered(focus, kinds, context),
            *(Target(e.name, (e,)) for e in context.results),
        ]
        targets = (*dict.fromkeys(earlier[: 1 if targets else 2]), *targets)
    alternatives = len(mentions) > 1 and focus.led_by(mentions[-1], "or")
    return Request(
        operation=Operation.COMPARE,
        attributes=(attribute,),
        targets=targets,
        ascending=ascending,
        yes_no=focus.says("than") and not focus.says("asking") and not alternatives,
        unit=focus.whole.value("unit"),
    )


def _targets(parse: Parse, context: Context, besides: list[Mention]) -> tuple[Target, ...]:
    """Words that nothing explains, where a name should be, are a name that is not in the data."""
    focus, unexplained = parse.focus, parse.unexplained
    assert parse.intent.attribute
    kinds = kinds_with(parse.intent.attribute)
    mentions = focus.mentions(Sort.NAME, Sort.CATEGORY)
    for mention in mentions:
        vague = mention.sort is Sort.CATEGORY or not any(link.exact for link in mention.links[:1])
        before = mention.start - 1 in unexplained and not focus.tokens[mention.start].after_pause
        after = mention.end in unexplained and mention.sort is Sort.NAME
        after |= mention.end + 1 in unexplained and focus.part(mention.end, mention.end + 1).says(
            "of"
        )
        if vague and not mention.lookup and (before or after):
            end = max(
                index + 1 for index in (mention.end - 1, *unexplained) if index < mention.end + 2
            )
            return (Target(focus.text(replace(mention, start=mention.start - before, end=end))),)
    if unexplained and not mentions and not focus.says("it") and not names_in(focus.whole, kinds):
        return (Target(" ".join(focus.tokens[index].text for index in unexplained)),)
    return subjects(focus, kinds, context, besides)


def _claims(parse: Parse) -> list[Mention]:
    """The mentions that stand as the attribute's value, and not as its subject."""
    focus, claim = parse.focus, parse.intent.claim
    names = focus.mentions(Sort.NAME)
    if claim == "currency":
        stated = focus.mentions(Sort.CURRENCY)
        pointed_at = focus.says("it") and not focus.says("what")
        return stated or (focus.whole.mentions(Sort.CURRENCY) if pointed_at else [])
    if claim == "language":
        speakers = {mark.start for mark in focus.marks("measure")}  # "French people"
        return [
            each
            for each in focus.mentions(Sort.ADJECTIVE)
            if each.linked("language")
            and each.end not in speakers
            and not focus.led_by(each, "article")
        ]
    if claim == "city":
        owners = [
            each
            for each in names
            if focus.led_by(each, "of") or focus.tokens[each.end - 1].possessive
        ]
        cities = [each for each in names if each not in owners and each.linked("city")]
        others = len(names) > len(cities) or focus.mentions(Sort.ADJECTIVE) or focus.says("its")
        return [each for each in cities if not focus.led_by(each, "and")] if others else []
    if claim == "place":
        inside = [each for each in focus.mentions() if focus.led_by(each, "in", "of", "to", "or")]
        return (
            [each for each in inside if each.linked(*_CONTAINERS)]
            or focus.mentions(Sort.ADJECTIVE)
            or names[1:]
        )
    if (
        claim
        and names
        and not focus.says("asking", "how_many")
        and not focus.led_by(names[0], "of")
    ):
        return names if len(names) == 1 and focus.says("it") and focus.says("polar") else names[1:]
    return []


def _as_a_check(request: Request, claims: list[Mention], parse: Parse) -> Request:
    focus, attribute = parse.focus, request.attributes[0]
    if len(claims) > 1:  # "in Europe or Asia?" asks which
        kind = claims[0].links[0].entity.kind if claims[0].links else attribute
        return replace(request, attributes=(kind if attribute == "within" else attribute,))
    if claims:
        kinds = _CONTAINERS if parse.intent.claim == "place" else (parse.intent.claim or "",)
        links = claims[0].linked(*kinds) or claims[0].links
        if not links:
            return replace(request, targets=(Target(focus.text(claims[0])),))
        return replace(request, operation=Operation.VERIFY, claim=tuple(x.entity.id for x in links))
    if attribute == "cuisine" and (tastes := tastes_in(focus)):
        claim = tuple(map(str, tastes[0].values))
        return replace(
            request, operation=Operation.VERIFY, attributes=(tastes[0].attribute,), claim=claim
        )
    stated = [each for each in sorts_in(focus) if each.attribute == attribute]
    if len(stated) == 1 and attributes()[attribute].type != "flag" and not focus.says("asking"):
        return replace(request, operation=Operation.VERIFY, claim=tuple(map(str, stated[0].values)))
    if attribute == "description" and request.operation is Operation.VERIFY:
        kinds_said = focus.marks("kind")
        if len(kinds_said) != 1:
            return replace(request, operation=Operation.LOOK_UP)
        return replace(request, kind=kinds_said[0].term.value)
    if (
        focus.says("how_many")
        and attributes()[attribute].many
        and attributes()[attribute].type == "entity"
    ):
        return replace(request, operation=Operation.COUNT)
    return request


def _origin(focus: Utterance, context: Context) -> tuple[Target | None, list[Mention]]:
    """Where a distance is measured from, and the mentions that say so."""
    kinds = kinds_with("distance")
    places = focus.mentions(Sort.NAME, Sort.CATEGORY)
    starts = [each for each in places if focus.led_by(each, "from")]
    pronouns: list[Mark] = [
        mark for mark in focus.words("it") if focus.led_by(mark, "from", "near")
    ]
    if len(places) > 1:
        listed = focus.led_by(places[1], "and") and not focus.says("between")
        starts = starts or [each for each in places if focus.led_by(each, "near")]
        starts = starts or ([] if listed else places[:1])
    elif pronouns and places:
        elsewhere = subjects(focus.part(0, 0), kinds, context, besides=places)
        return next(iter(elsewhere or remembered(focus, kinds, context)), None), []
    elif places and focus.says("it") and focus.led_by(places[0], "near") and context.request:
        starts = places
    if not starts or (
        len(places) == 1 and not (context.request or focus.whole.mentions(Sort.NAME)[1:])
    ):
        return None, []
    return subjects(focus.part(starts[0].start, starts[0].end), kinds, context)[0], starts[:1]


def _timing(
    request: Request, parse: Parse, context: Context, now: datetime, recalled: bool
) -> Filters:
    """The time that opening hours are asked for. Talk of one place stays on its day."""
    if all(attributes()[name].type != "hours" for name in request.attributes):
        return Filters()
    clauses = (parse.focus, *(clause for _, clause in parse.also), parse.focus.whole)
    mentions = next((found for clause in clauses if (found := clause.mentions(Sort.WHEN))), [])
    earlier = context.request.filters.when if recalled and context.request else None
    when = read_time(mentions, now, earlier)
    if not when and earlier and earlier.start.date() != now.date():
        when = whole_day(earlier)
    return Filters(when=when)
