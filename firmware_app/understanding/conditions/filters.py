"""Puts conditions back on the search that they were lifted out of, as filters."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from firmware_app.knowledge.facets import is_recorded
from firmware_app.knowledge.records import COLUMN
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import Context, Feature, Operation, Request, Site, Situation
from firmware_app.understanding.conditions.finder import Condition
from firmware_app.understanding.intents.parser import Parse
from firmware_app.understanding.requests.browsing import is_precise
from firmware_app.understanding.requests.candidates import Candidate
from firmware_app.understanding.requests.follow_ups import refined
from firmware_app.understanding.requests.rankings import SOME
from firmware_app.understanding.requests.town_searches import place_search
from firmware_app.understanding.words.tagger import NEEDS
from firmware_app.understanding.words.utterance import Mention, Sort, Utterance


def checks_one_place(utterance: Utterance) -> bool:
    """ "Does the hotel have parking?" and "is it expensive?" """
    first = utterance.part(0, 2)
    return first.says("polar") and first.says("article", "it", "own") and not first.says("there")


def may_be_a_search(usual: Request, utterance: Utterance, site: Site) -> bool:
    """Not "is the Ark expensive?", nor "which countries are in the south of Europe?"."""
    if usual.kind not in (None, "venue"):
        return False
    names = utterance.mentions(Sort.NAME)
    asked_of = {target.said for target in usual.targets}
    if any(_is_a_title(each, utterance) and utterance.text(each) in asked_of for each in names):
        return False
    spoken = {link.entity for name in names for link in name.links if link.exact}
    if utterance.mentions(Sort.CATEGORY, Sort.CATEGORIES) or utterance.marks(*NEEDS):
        spoken.discard(site.city)  # "a cheap hotel in Cork" is not about Cork
    return spoken.isdisjoint(entity for each in usual.targets for entity in each.entities)


def _is_a_title(name: Mention, utterance: Utterance) -> bool:
    """ "Cork Castle" is not just any castle in Cork."""
    tokens = utterance.tokens[name.start : name.end]
    one = not (utterance.led_by(name, "indefinite") or tokens[-1].word.endswith("s"))
    return one and len(tokens) > 1 and all(each.capital for each in tokens)


def bare_search(
    parse: Parse, conditions: Sequence[Condition], context: Context, situation: Situation
) -> Candidate | None:
    """Too little may be left to classify, as of "any gastropubs?" or "somewhere cheaper"."""
    rest, last = parse.focus, context.request
    names = [each for each in rest.mentions(Sort.NAME) if not rest.led_by(each, "in", "near")]
    if parse.unexplained or names:
        return None
    search = place_search(rest, Operation.LIST, context, situation.now)
    if search.filters.categories:
        return Candidate(parse, search)
    if last and last.kind == "venue" and not last.targets:
        return Candidate(parse, replace(refined(last, search.filters), skip=0))
    return Candidate(parse, search) if any(each.meanings for each in conditions) else None


def imposed(
    conditions: Sequence[Condition], request: Request, utterance: Utterance, knowledge: Knowledge
) -> Request | None:
    """None if it is no search. Two values of one column are alternatives."""
    if len(request.targets) == 1 and (inner := request.targets[0].lookup):
        search = imposed(conditions, inner, utterance, knowledge)  # "the address of a cheap hotel"
        if not search or search.unchecked:
            return search and replace(
                search, limit=1, browsing=False, attributes=request.attributes
            )
        search = replace(search, limit=inner.limit, browsing=False)
        return replace(request, targets=(replace(request.targets[0], lookup=search),))
    if request.kind != "venue" or request.targets:
        return None
    values: dict[str, tuple[str | float, ...]] = defaultdict(tuple)
    unchecked, filters = list(request.unchecked), request.filters
    for condition in (each for each in conditions if not each.waived):
        held = (
            each
            for each in condition.meanings
            if not each.attribute.startswith(COLUMN)
            or is_recorded(knowledge, each.attribute, filters.categories)
        )
        if meant := next(held, None):
            values[meant.attribute] += meant.values
        else:
            unchecked.append(condition.said)
    kept = (each for each in filters.features if each.attribute not in values)
    added = (Feature(name, tuple(dict.fromkeys(each))) for name, each in values.items())
    filters = replace(filters, features=(*kept, *added))
    if "cuisine" in values and filters.categories in ((), ("restaurant",)):
        filters = replace(filters, categories=("food",))
    request = replace(request, filters=filters, unchecked=tuple(dict.fromkeys(unchecked)))
    choosy = any(name.startswith(COLUMN) for name in values) and not is_precise(utterance)
    if choosy and request.limit == 1 and not request.attributes:
        return replace(request, limit=SOME, browsing=True)
    return request
