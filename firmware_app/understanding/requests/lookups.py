"""Fills in a request for attributes of particular things."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from firmware_app.knowledge.attributes import attributes
from firmware_app.messages import Act, Context, Filters, Operation, Request, Target, When
from firmware_app.understanding.intents.parser import Parse
from firmware_app.understanding.requests.rankings import SOME, unit_wanted
from firmware_app.understanding.requests.starting_point import origin_in
from firmware_app.understanding.requests.stated_values import as_a_check, claims_in, reverse_lookup
from firmware_app.understanding.requests.targets import (
    HERE,
    kinds_with,
    named,
    names_in,
    remembered,
    subjects,
)
from firmware_app.understanding.words.times import read_time
from firmware_app.understanding.words.utterance import Mention, Sort, Utterance

_COURTESY = 3  # words


def lookup(parse: Parse, attribute: str, context: Context, now: datetime) -> Request:
    focus, kinds = parse.focus, kinds_with(attribute)
    claims = claims_in(focus, parse.intent.claim)
    origin, starts = origin_in(focus, context) if attribute == "distance" else (None, [])
    targets = _named_targets(parse, kinds, context, besides=[*claims, *starts])
    if targets and _leaves_a_name_out(focus, targets, besides=[*claims, *starts]):
        return Request(act=Act.OTHER)  # "Rome under Augustus" is not Rome
    if not targets and (reverse := reverse_lookup(parse, claims, context)):
        return reverse
    needs_a_subject = not targets and (focus.says("asking") or not focus.says("it"))
    if needs_a_subject and claims and claims[0].sort is Sort.NAME:
        targets, claims = (named(claims[0], focus, kinds),), []
    targets = tuple(_sought_from(each, origin) for each in targets) or _implied_target(
        parse, attribute
    )
    request = _asked(parse)
    whole_week = request.operation is Operation.LOOK_UP and request.attributes == ("hours",)
    goes_on = not targets and not whole_week
    earlier = context.request.filters.when if context.request and goes_on else None
    if any(attributes()[name].type == "hours" for name in request.attributes):
        request = replace(request, filters=Filters(when=_when(parse, earlier, now)))
    # After a story about somewhere, "what money do they use?" is not about here.
    no_story = focus.end - focus.start >= len(focus.tokens) - _COURTESY
    fallback = (HERE,) if no_story and _may_be_about_here(focus, attribute) else ()
    request = replace(
        request, targets=targets or remembered(focus, kinds, context) or fallback, origin=origin
    )
    if search := _only_the_nearest(request) or _hours_of_a_category(request, now):
        return search
    return as_a_check(request, claims, parse) if len(request.attributes) == 1 else request


def _only_the_nearest(request: Request) -> Request | None:
    """ "Where is the nearest pharmacy?" is the search itself, whose reply says if it is open."""
    search = request.targets[0].lookup if len(request.targets) == 1 else None
    finding = request.attributes == ("location",) and search and search.kind == "venue"
    return search if finding and search and search.limit and not search.skip else None


def _hours_of_a_category(request: Request, now: datetime) -> Request | None:
    """ "When do shops close?" lists the nearest that open that day, each with its hours."""
    search = request.targets[0].lookup if len(request.targets) == 1 else None
    if not search or search.kind != "venue" or search.limit in (None, 1) or request.negated:
        return None
    if any(attributes()[name].type != "hours" for name in request.attributes):
        return None
    day = request.filters.when or When(now, now).whole_day
    return replace(search, filters=replace(search.filters, when=day), limit=SOME)


def _asked(parse: Parse) -> Request:
    """The attributes in the order spoken, but a yes/no question first, as it heads the reply."""
    asked = sorted(
        [(parse.intent, parse.focus), *parse.also],
        key=lambda each: (each[0].operation is not Operation.VERIFY, each[1].start),
    )
    leading, clause = asked[0]
    inverted = any(
        mark.start == clause.start or clause.tokens[mark.start].after_pause
        for mark in clause.words("inverted", "be")
    )
    is_it_open = leading.attribute in ("hours", "opens") and inverted and not clause.says("wh")
    return Request(
        operation=Operation.VERIFY if is_it_open else leading.operation,
        attributes=tuple(dict.fromkeys(each.attribute for each, _ in asked if each.attribute)),
        negated=leading.negated,
        unit=unit_wanted(parse.focus),
        limit=None,
    )


def _named_targets(
    parse: Parse, kinds: Collection[str], context: Context, besides: list[Mention]
) -> tuple[Target, ...]:
    if unknown := _unknown_name(parse, kinds):
        return (Target(unknown),)
    # "How much is the zoo, and how much is the aquarium?"
    clauses = [parse.focus, *(clause for intent, clause in parse.also if intent is parse.intent)]
    clauses.sort(key=lambda clause: clause.start)
    found = (target for clause in clauses for target in subjects(clause, kinds, context, besides))
    return tuple(dict.fromkeys(found))


def _unknown_name(parse: Parse, kinds: Collection[str]) -> str | None:
    """Words that nothing explains, where a name should be, are a name that is not in the data."""
    focus, unexplained = parse.focus, parse.unexplained
    mentions = focus.mentions(Sort.NAME, Sort.CATEGORY)
    for mention in mentions:
        exact = [link.entity.kind for link in mention.links[:1] if link.exact]
        if mention.lookup or exact == ["venue"]:
            continue
        start, end = mention.start, mention.end
        if start - 1 in unexplained and not focus.tokens[start].after_pause:
            start -= 1  # the doll museum, West Germany
        if not exact and end + 1 in unexplained and focus.part(end, end + 1).says("of"):
            end += 2  # the museum of dolls
        elif not exact and end in unexplained and mention.sort is Sort.NAME:
            end += 1
        if (start, end) != (mention.start, mention.end):
            return focus.text(replace(mention, start=start, end=end))
    if unexplained and not (mentions or focus.says("it") or names_in(focus.whole, kinds)):
        return " ".join(focus.tokens[index].text for index in unexplained)
    return None


def _leaves_a_name_out(
    focus: Utterance, targets: tuple[Target, ...], besides: list[Mention]
) -> bool:
    said = {target.said for target in targets}
    return any(
        not (name.links or name.lookup or name in besides or focus.led_by(name, "own"))
        and not any(focus.text(name) in each for each in said)
        for name in focus.mentions(Sort.NAME)
    )


def _sought_from(target: Target, origin: Target | None) -> Target:
    """ "The nearest toilet from the zoo" is nearest to the zoo."""
    search = target.lookup
    if origin and search and search.kind == "venue" and search.limit:
        return replace(target, lookup=replace(search, origin=origin))
    return target


def _implied_target(parse: Parse, attribute: str) -> tuple[Target, ...]:
    """The world, or the kiosk's own town, when the words say so."""
    focus = parse.focus
    if focus.says("world"):
        return (Target("", world=True),)
    here = focus.says("here") or (parse.intent.here and _may_be_about_here(focus, attribute))
    return (HERE,) if here and "venue" not in kinds_with(attribute) else ()


def _may_be_about_here(focus: Utterance, attribute: str) -> bool:
    unfinished = focus.part(focus.end - 1, focus.end).says("in", "of")
    elsewhere = unfinished or focus.says("there", "its")
    return attributes()[attribute].via is not None and not elsewhere


def _when(parse: Parse, earlier: When | None, now: datetime) -> When | None:
    """The time that opening hours are asked for. Talk of one place stays on its day."""
    clauses = (parse.focus, *(clause for _, clause in parse.also), parse.focus.whole)
    mentions = next((found for clause in clauses if (found := clause.mentions(Sort.WHEN))), [])
    another_day = earlier if earlier and earlier.start.date() != now.date() else None
    return read_time(mentions, now, earlier) or (another_day.whole_day if another_day else None)
