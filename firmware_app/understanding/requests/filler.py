"""Turns a parse into a Request, by the operation that its intent names."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from firmware_app.knowledge.attributes import attributes
from firmware_app.knowledge.categories import with_broader
from firmware_app.messages import Act, Context, Filters, Operation, Request, Target
from firmware_app.understanding.intents.classifier import Classifier
from firmware_app.understanding.intents.parser import Parse
from firmware_app.understanding.requests.comparisons import comparison
from firmware_app.understanding.requests.follow_ups import amended, more, refined
from firmware_app.understanding.requests.lookups import lookup
from firmware_app.understanding.requests.place_filters import amenities_in, category_filters
from firmware_app.understanding.requests.rankings import SOME
from firmware_app.understanding.requests.searches import (
    event_search,
    extreme,
    place_search,
    world_search,
)
from firmware_app.understanding.requests.targets import named, subjects
from firmware_app.understanding.words.tokens import Token
from firmware_app.understanding.words.utterance import Mark, Mention, Sort, Utterance

_SAME_NEED = 0.68  # the cosine at which words that are not listed stand for a need that is
_YEARS = range(1000, 2200)


class Filler:
    def __init__(self, classifier: Classifier, idle: Collection[str]) -> None:
        self._classifier, self._idle = classifier, idle

    def fill(self, parse: Parse, context: Context, now: datetime) -> Request | None:
        """None if the words do not supply what the intent needs."""
        intent, focus = parse.intent, parse.focus
        if intent.act is Act.DEFINE:
            term = focus.value("glossary")
            in_general = not focus.mentions(Sort.NAME) and len(parse.unexplained) < 2
            return Request(act=Act.DEFINE, kind=term) if term and in_general else None
        if intent.act is not Act.ASK:
            return Request(act=intent.act)
        if intent.follows == "nothing" or _is_about_another_year(parse, now):
            return Request(act=Act.OTHER)
        if not intent.attribute and not intent.follows and _excludes_something(focus):
            return Request(act=Act.OTHER)
        if intent.follows == "amend":
            return None if parse.unexplained else amended(focus.whole, context, now)
        if intent.follows == "more":
            wanted = category_filters(focus).categories
            if not wanted or (context.request and context.request.filters.categories == wanted):
                return more(context)
            return place_search(focus, Operation.LIST, context, now)
        if intent.kind == "venue":
            return self._search_town(parse, context, now)
        if intent.kind == "event":
            return event_search(focus, context, now)
        if _asks_if_there_is_one(parse):
            return place_search(focus, Operation.LIST, context, now)
        if intent.attribute:
            request = lookup(parse, intent.attribute, context, now)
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

    def _search_town(self, parse: Parse, context: Context, now: datetime) -> Request | None:
        if particular := _one_in_particular(parse, context):
            return particular
        focus, last = parse.focus, context.request
        search = place_search(focus, parse.intent.operation, context, now)
        filtered = {feature.attribute for feature in search.filters.features}
        further = tuple(
            i.attribute for i, _ in parse.also if i.attribute and i.attribute not in filtered
        )
        if further:  # they are told of the nearest
            limit = 1 if search.browsing and not focus.mentions(Sort.CATEGORIES) else search.limit
            search = replace(search, attributes=further, limit=limit, browsing=False)
        if not (search.origin or search.filters.within):
            search = replace(search, origin=_unknown_whereabouts(parse))
        filters = search.filters
        from_the_story = filters.categories and not category_filters(focus).categories
        if from_the_story and not focus.whole.mentions() and (categories := self._needed(parse)):
            filters = replace(filters, categories=categories)
            search = replace(search, filters=filters)
        if filters.categories:
            return search
        names = focus.mentions(Sort.NAME)
        if names and not focus.led_by(names[0], "near", "in") and not parse.unexplained:
            target = named(names[0], focus, ("venue",))
            if search.operation is Operation.COUNT:
                return Request(operation=Operation.COUNT, targets=(target,))
            return Request(attributes=("location",), targets=(target,))
        if categories := self._needed(parse):
            return replace(search, filters=replace(filters, categories=categories))
        if parse.unexplained:
            return None
        if last and last.kind == "venue":
            origin = search.origin or last.origin
            return replace(refined(last, filters), operation=search.operation, origin=origin)
        if filters.features or filters.when:
            return search
        if search.origin and search.operation is Operation.LIST:
            sights = replace(filters, categories=("sight",))
            return replace(search, filters=sights, limit=SOME, browsing=True)
        return None

    def _needed(self, parse: Parse) -> tuple[str, ...]:
        """The categories for a need that is put in words of the visitor's own."""
        focus = parse.focus
        plain = {
            index
            for mark in focus.marks("word", "feature", "number", "unit", "duration")
            for index in range(mark.start, mark.end)
        }
        telling = [
            item.word
            for index, item in focus.items()
            if isinstance(item, Token) and item.word not in self._idle and index not in plain
        ]
        if not telling:
            return ()
        categories, cosine = self._classifier.nearest_need(" ".join(telling))
        return tuple(categories.split("+")) if cosine >= _SAME_NEED else ()


def _unknown_whereabouts(parse: Parse) -> Target | None:
    """ "Shops in btc city" are not this town's, though the name has no capital."""
    focus = parse.focus
    links = {mark.end for mark in focus.words("near")}
    links |= {mark.end for mark in focus.words("in") if mark.term.text == "in"}
    strange = (focus.tokens[index] for index in parse.unexplained if index in links)
    return next((Target(each.text) for each in strange if not each.word.endswith("ing")), None)


def _by_name(utterance: Utterance) -> Request | None:
    """ "A hotel in town called the Ark" is no search for hotels near it."""
    for name in utterance.mentions(Sort.NAME):
        introduced = utterance.led_by(name, "called")
        if introduced and (name.linked("venue") or not name.links):
            return Request(attributes=("location",), targets=(named(name, utterance, ("venue",)),))
    return None


def _one_in_particular(parse: Parse, context: Context) -> Request | None:
    """A design museum is not just any museum, nor is the main station the nearest."""
    focus = parse.focus
    if by_name := _by_name(focus.whole):
        return by_name
    for mention in focus.mentions(Sort.CATEGORY, Sort.CATEGORIES):
        goods = [mark.term.value for mark in focus.marks("goods") if mark.end == mention.start]
        themed = goods and "sight" in with_broader([mention.terms[0].value])
        modified = themed or mention.start - 1 in parse.unexplained
        if modified and not focus.tokens[mention.start].after_pause:
            said = focus.text(replace(mention, start=mention.start - 1))
            return Request(attributes=("location",), targets=(Target(said),))
    first = focus.mentions(Sort.CATEGORY)[:1]
    if first and focus.led_by(first[0], "main"):
        return Request(attributes=("location",), targets=subjects(focus, ("venue",), context))
    return None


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
    if checks and focus.says("where") and not focus.mentions(Sort.NAME) and not focus.says("it"):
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
    return (focus.says("closed") and not focus.says("open")) or any(
        0 <= condition.start - denial.end <= 2
        and not any(token.after_pause for token in focus.tokens[denial.end : condition.start + 1])
        and not any(condition.start <= denial.start < condition.end for condition in conditions)
        and not focus.part(denial.end, condition.start).says("there", "near", "far")
        for denial in focus.words("denial")
        for condition in conditions
    )


def _is_about_another_year(parse: Parse, now: datetime) -> bool:
    focus = parse.focus
    numbers = (int(m.term.value) for m in focus.marks("number") if not focus.led_by(m, "within"))
    return any(number in _YEARS and abs(number - now.year) > 1 for number in numbers)
