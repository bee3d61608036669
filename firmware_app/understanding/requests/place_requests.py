"""Decides what a wish for a place comes to: a search, a narrower one, or one named place."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from firmware_app.knowledge.categories import with_broader
from firmware_app.messages import Context, Operation, Request, Target
from firmware_app.understanding.intents.classifier import Classifier
from firmware_app.understanding.intents.parser import Parse
from firmware_app.understanding.requests.follow_ups import refined
from firmware_app.understanding.requests.place_filters import category_filters
from firmware_app.understanding.requests.rankings import SOME
from firmware_app.understanding.requests.targets import named, subjects
from firmware_app.understanding.requests.town_searches import place_search
from firmware_app.understanding.words.tokens import Token
from firmware_app.understanding.words.utterance import Sort, Utterance, positions

_SAME_NEED = 0.68  # the cosine at which words that are not listed stand for a need that is
_WORTH_ENTERING = ("food", "shop", "sight")


class PlaceRequests:
    def __init__(self, classifier: Classifier, idle: Collection[str]) -> None:
        self._classifier, self._idle = classifier, idle

    def fill(self, parse: Parse, context: Context, now: datetime) -> Request | None:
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
        own_words = not (focus.whole.mentions() or focus.says("them"))  # "where can I leave them?"
        if from_the_story and own_words and (categories := self._needed(parse)):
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
            return with_a_subject(search)
        if search.operation is not Operation.LIST:
            return None
        if names and names[0].linked("street") and focus.led_by(names[0], "in"):
            return with_a_subject(search)
        if search.origin:
            sights = replace(filters, categories=("sight",))
            return replace(search, filters=sights, limit=SOME, browsing=True)
        return None

    def _needed(self, parse: Parse) -> tuple[str, ...]:
        """The categories for a need that is put in words of the visitor's own."""
        focus = parse.focus
        plain = positions(focus.marks("word", "feature", "number", "unit", "duration", "kind"))
        telling = [
            item.word
            for index, item in focus.items()
            if isinstance(item, Token) and item.word not in self._idle and index not in plain
        ]
        if not telling:
            return ()
        categories, cosine = self._classifier.nearest_need(" ".join(telling))
        return tuple(categories.split("+")) if cosine >= _SAME_NEED else ()


def with_a_subject(search: Request) -> Request:
    """ "What is open now?" is about where a visitor would go in, and not about a bike rack."""
    if search.filters.categories or search.filters.features:
        return search
    return replace(search, filters=replace(search.filters, categories=_WORTH_ENTERING), limit=SOME)


def _unknown_whereabouts(parse: Parse) -> Target | None:
    """ "Shops in old riga" are not this town's, though the name has no capital."""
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
    if first and focus.led_by(first[0], "main") and not focus.says("indefinite"):
        return Request(attributes=("location",), targets=subjects(focus, ("venue",), context))
    return None
