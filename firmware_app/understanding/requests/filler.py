"""Turns a parse into a Request, by the operation that its intent names."""

from collections.abc import Collection
from datetime import datetime

from firmware_app.knowledge.attributes import attributes
from firmware_app.messages import Act, Context, Filters, Operation, Request
from firmware_app.understanding.intents.classifier import Classifier
from firmware_app.understanding.intents.parser import Parse
from firmware_app.understanding.requests.comparisons import comparison
from firmware_app.understanding.requests.follow_ups import amended, more
from firmware_app.understanding.requests.lookups import lookup
from firmware_app.understanding.requests.place_filters import amenities_in, category_filters
from firmware_app.understanding.requests.place_requests import PlaceRequests, with_a_subject
from firmware_app.understanding.requests.targets import refers_back
from firmware_app.understanding.requests.town_searches import event_search, place_search
from firmware_app.understanding.requests.world_searches import extreme, world_search
from firmware_app.understanding.words.times import UNDATED
from firmware_app.understanding.words.utterance import Mark, Mention, Sort, Utterance, positions

_YEARS = range(1000, 2200)


class Filler:
    def __init__(self, classifier: Classifier, idle: Collection[str]) -> None:
        self._places = PlaceRequests(classifier, idle)

    def fill(self, parse: Parse, context: Context, now: datetime) -> Request | None:
        """None if the words do not supply what the intent needs."""
        intent, focus = parse.intent, parse.focus
        if intent.act is Act.DEFINE:
            term = focus.value("glossary")
            in_general = not focus.mentions(Sort.NAME) and len(parse.unexplained) < 2
            return Request(act=Act.DEFINE, kind=term) if term and in_general else None
        if intent.act is not Act.ASK:
            return Request(act=intent.act)
        if intent.follows == "nothing" or _is_about_another_year(parse, now) or _is_undated(parse):
            return Request(act=Act.OTHER)
        if not intent.attribute and not intent.follows and _excludes_something(focus):
            return Request(act=Act.OTHER)
        if intent.follows == "amend":
            return None if parse.unexplained else amended(focus.whole, context, now)
        if intent.follows == "more":
            wanted = category_filters(focus).categories
            if not wanted or (context.request and context.request.filters.categories == wanted):
                return more(context, another=focus.says("other", "next"))
            return place_search(focus, Operation.LIST, context, now)
        if intent.kind == "venue":
            return self._places.fill(parse, context, now)
        if intent.kind == "event":
            return event_search(focus, context, now)
        if _asks_if_there_is_one(parse):
            return with_a_subject(place_search(focus, Operation.LIST, context, now))
        if intent.attribute:
            request = lookup(parse, intent.attribute, context, now)
            if request.attributes == ("within",) and not request.claim and focus.marks("kind"):
                return None  # "is Monaco a country?" does not ask where it is
            reverse = request.operation is Operation.LIST
            return Request(act=Act.OTHER) if reverse and _excludes_something(focus) else request
        if intent.operation is Operation.COMPARE:
            return comparison(focus, context)
        if intent.operation is Operation.EXTREME:
            if any(mark.end in parse.unexplained for mark in focus.marks("superlative")):
                return Request(act=Act.OTHER)  # the city with "the biggest port" is not the biggest
            request = extreme(parse, context)
        else:
            request = world_search(focus, context)
            if (
                request.limit == 1
                and request.operation is Operation.LIST
                and request.filters == Filters()
            ):
                return None  # any one city at all is nobody's question
        return request if request.kind else None


def _asks_if_there_is_one(parse: Parse) -> bool:
    """ "Is any pharmacy open?" is a search, though it is put like "is the pharmacy open?"."""
    focus, attribute = parse.focus, parse.intent.attribute
    checks = parse.intent.operation is Operation.VERIFY or bool(
        attribute and attributes()[attribute].type == "flag"
    )
    checks |= any(each.attribute == attribute for each in amenities_in(focus))
    if not focus.mentions(Sort.NAME, Sort.CATEGORY, Sort.CATEGORIES):
        focus = focus.whole
    categories = focus.mentions(Sort.CATEGORY, Sort.CATEGORIES)
    pointed_at = refers_back(focus) or (focus.says("it") and not focus.says("there"))
    if checks and focus.says("where", "anywhere") and not (focus.mentions(Sort.NAME) or pointed_at):
        return True
    if (
        not (checks and categories)
        or parse.intent.negated
        or any(not focus.led_by(name, "near", "in") for name in focus.mentions(Sort.NAME))
    ):
        return False
    before = focus.part(focus.start, categories[0].start)
    return categories[0].sort is Sort.CATEGORIES or not (
        before.says("article", "own", "nearest") or parse.unexplained
    )


def _excludes_something(focus: Utterance) -> bool:
    """ "A cafe without wifi". The data lists what places have, so it cannot search for a lack."""
    conditions: list[Mark | Mention] = [
        *focus.mentions(Sort.ADJECTIVE, Sort.CURRENCY, Sort.NAME),
        *focus.marks("feature", "subkind"),
    ]
    return (focus.says("closed") and not focus.says("open", "other")) or any(
        0 <= condition.start - denial.end <= 2
        and not any(token.after_pause for token in focus.tokens[denial.end : condition.start + 1])
        and not any(condition.start <= denial.start < condition.end for condition in conditions)
        and not focus.part(denial.end, condition.start).says("there", "near", "far")
        for denial in focus.words("denial")
        for condition in conditions
    )


def _is_undated(parse: Parse) -> bool:
    """Today's hours are no answer for "at Easter", nor for "4/5", which is April or May."""
    focus, attribute = parse.focus, parse.intent.attribute
    timed = (
        attributes()[attribute].type == "hours"
        if attribute
        else parse.intent.kind or parse.intent.follows
    )
    known = positions([*focus.mentions(), *focus.words("always")])
    digits = {m.start for m in focus.marks("number") if m.term.text.isdigit()} - known
    return bool(timed) and (
        any(each.terms[0].group == UNDATED for each in focus.mentions(Sort.WHEN))
        or any(index + 1 in digits for index in digits)
    )


def _is_about_another_year(parse: Parse, now: datetime) -> bool:
    focus = parse.focus
    numbers = (int(m.term.value) for m in focus.marks("number") if not focus.led_by(m, "within"))
    return any(number in _YEARS and abs(number - now.year) > 1 for number in numbers)
