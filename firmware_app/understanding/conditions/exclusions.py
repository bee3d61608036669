"""Finds the sorts of place that a search is to leave out: "not pizza", "we're tired of museums"."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from firmware_app.knowledge.categories import with_broader
from firmware_app.messages import Feature, Filters, Operation, Request
from firmware_app.understanding.requests.place_filters import category_filters
from firmware_app.understanding.requests.rankings import SOME
from firmware_app.understanding.words.tagger import NEEDS
from firmware_app.understanding.words.utterance import Mark, Mention, Sort, Utterance

_LONGEST_GAP = 4  # words, as in "don't want to go to a museum"


@dataclass(frozen=True)
class Exclusion:
    start: int  # of the tokens that go with it
    end: int
    facets: tuple[Feature, ...]  # one for each cuisine or category
    among: frozenset[str]  # the categories that would otherwise include it


def exclusions(
    utterance: Utterance, last: Request | None, idle: Collection[str]
) -> list[Exclusion]:
    """A dislike always excludes. A mere "no" must narrow a search, as "no toilets?" does not."""
    things: list[Mention | Mark] = [
        *utterance.mentions(Sort.CATEGORY, Sort.CATEGORIES, Sort.ADJECTIVE),
        *utterance.marks(*NEEDS),
    ]
    wanted = {each: category_filters(utterance.part(each.start, each.end)) for each in things}
    searched = last.filters.categories if last and last.kind == "venue" else ()
    found: list[Exclusion] = []
    for thing in sorted(things, key=lambda each: each.start):
        if utterance.led_by(thing, "article", "own") or (found and thing.start < found[-1].end):
            continue
        exclusion = _exclusion(thing, wanted[thing])
        others = (c for each in things if each is not thing for c in wanted[each].categories)
        narrows = not exclusion.among.isdisjoint((*others, *searched))
        if found and found[-1].end + 1 == thing.start and utterance.led_by(thing, "or", "and"):
            found.append(replace(exclusion, start=found[-1].end))
        elif lead := _lead(utterance, thing, idle, "dislike", *["lacking"] * narrows):
            found.append(replace(exclusion, start=lead.start))
    return found


def search_for_the_rest(unwanted: Sequence[Exclusion], last: Request | None) -> Request | None:
    """ "Anything but sushi" names nothing that is wanted, yet it asks where to eat."""
    among = unwanted[0].among
    if last and last.kind == "venue" and among.intersection(last.filters.categories):
        return last
    broadest = next((each for each in ("food", "sight", "accommodation") if each in among), None)
    if not broadest:
        return None
    return Request(operation=Operation.LIST, kind="venue", filters=Filters((broadest,)))


def excluding(unwanted: Sequence[Exclusion], search: Request) -> Request | None:
    """None if it is a count, as only a list can pass over places."""
    categories = search.filters.categories
    facets = [f for each in unwanted if each.among.intersection(categories) for f in each.facets]
    if not facets:
        return search
    if search.operation is not Operation.LIST:
        return None
    features = (
        each
        for each in search.filters.features
        if Feature(each.attribute, each.values[:1]) not in facets
    )
    return replace(
        search,
        filters=replace(search.filters, features=tuple(features)),
        passed=(*search.passed, *facets),
        limit=SOME if search.limit == 1 else search.limit,
        browsing=True,
        attributes=(),
        skip=0,
        seen=(),
    )


def _exclusion(thing: Mention | Mark, filters: Filters) -> Exclusion:
    cuisines = [v for each in filters.features if each.attribute == "cuisine" for v in each.values]
    if cuisines:
        facets = tuple(Feature("cuisine", (each,)) for each in cuisines)
        among = {"food", "restaurant", "fast_food", "cafe"}
    else:
        facets = tuple(Feature("category", (each,)) for each in filters.categories)
        among = set(with_broader(filters.categories)) - set(filters.categories)
    return Exclusion(thing.start, thing.end, facets, frozenset(among))


def _lead(
    utterance: Utterance, thing: Mention | Mark, idle: Collection[str], *roles: str
) -> Mark | None:
    """The words of refusal before a thing, if only small words lie between."""
    tokens = utterance.tokens
    for mark in utterance.words(*roles):
        longest = _LONGEST_GAP if mark.term.value == "dislike" else 1
        if (
            0 <= thing.start - mark.end <= longest
            and all(token.word in idle for token in tokens[mark.end : thing.start])
            and not any(token.after_pause for token in tokens[mark.end : thing.start + 1])
            and not utterance.part(mark.end, thing.start).says("there", "wh", "clause", "speaker")
        ):
            return mark
    return None
