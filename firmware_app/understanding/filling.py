"""Turns a parse into a Request, by the operation that its intent names."""

from dataclasses import replace
from datetime import datetime

from firmware_app.messages import Act, Context, Operation, Request, Target
from firmware_app.understanding.classifier import Classifier
from firmware_app.understanding.follow_ups import amended, more, refined
from firmware_app.understanding.lookups import comparison, lookup
from firmware_app.understanding.parsing import Parse
from firmware_app.understanding.places import category_filters
from firmware_app.understanding.rankings import SOME
from firmware_app.understanding.searches import event_search, extreme, place_search, world_search
from firmware_app.understanding.targets import named
from firmware_app.understanding.utterance import Sort

_SAME_NEED = 0.68  # the cosine at which words that are not listed stand for a need that is
_YEARS = range(1000, 2200)


class Filler:
    def __init__(self, classifier: Classifier) -> None:
        self._classifier = classifier

    def fill(self, parse: Parse, context: Context, now: datetime) -> Request | None:
        """None if the words do not supply what the intent needs."""
        intent, focus = parse.intent, parse.focus
        if intent.act is not Act.ASK:
            return Request(act=intent.act) if intent.act is not Act.EMERGENCY else None
        if _is_about_another_year(parse, now):
            return Request(act=Act.OTHER)
        if intent.follows == "nothing":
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
        if intent.attribute:
            return lookup(parse, context, now)
        if intent.operation is Operation.COMPARE:
            return comparison(parse, context)
        request = (
            extreme(parse, context)
            if intent.operation is Operation.EXTREME
            else world_search(focus, context)
        )
        return request if request.kind else None

    def _search_town(self, parse: Parse, context: Context, now: datetime) -> Request | None:
        focus, last = parse.focus, context.request
        search = place_search(focus, parse.intent.operation, context, now)
        search = replace(
            search, attributes=tuple(each.attribute for each, _ in parse.also if each.attribute)
        )
        for mention in focus.mentions(Sort.CATEGORY, Sort.CATEGORIES):
            if (
                mention.start - 1 in parse.unexplained
                and not focus.tokens[mention.start].after_pause
            ):
                # A design museum is not just any museum.
                said = focus.text(replace(mention, start=mention.start - 1))
                return Request(attributes=("location",), targets=(Target(said),))
        if search.filters.categories:
            sightseeing = search.filters.categories == ("sight",) and not focus.says("nearest")
            return replace(search, limit=SOME) if sightseeing and search.limit == 1 else search
        if parse.unexplained:
            strange = " ".join(focus.tokens[index].word for index in parse.unexplained)
            categories, cosine = self._classifier.nearest_need(strange)
            if cosine < _SAME_NEED:
                return None
            return replace(
                search, filters=replace(search.filters, categories=tuple(categories.split("+")))
            )
        names = focus.mentions(Sort.NAME)
        if names and not focus.led_by(names[0], "near", "in"):
            return Request(attributes=("location",), targets=(named(names[0], focus, ()),))
        if last and last.kind == "venue":
            search = replace(
                refined(last, search.filters),
                operation=search.operation,
                origin=search.origin or last.origin,
            )
            return search
        if search.filters.features or search.filters.when:
            return search
        if search.origin and search.operation is Operation.LIST:
            return replace(
                search, filters=replace(search.filters, categories=("sight",)), limit=SOME
            )
        return None


def _is_about_another_year(parse: Parse, now: datetime) -> bool:
    focus = parse.focus
    numbers = [mark for mark in focus.marks("number") if not focus.led_by(mark, "within")]
    return any(
        int(mark.term.value) in _YEARS and abs(int(mark.term.value) - now.year) > 1
        for mark in numbers
    )
