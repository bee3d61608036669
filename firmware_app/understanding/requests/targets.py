"""Works out what a request is about: a name, "the museum", "the second one" or "it"."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from firmware_app.knowledge.attributes import attributes
from firmware_app.knowledge.spelling import LOCAL_KINDS
from firmware_app.messages import Context, Entity, Filters, Operation, Request, Target
from firmware_app.understanding.requests.place_filters import category_filters
from firmware_app.understanding.words.utterance import Mention, Sort, Utterance

HERE = Target("", here=True)
REGIONS = ("continent", "country", "region", "city", "island")

_TIE = 0.12  # links this close in score are not told apart by the words
_OUTSHONE = 0.55  # a namesake of the right kind is not meant if another leads it by this much
_WORLD_CITY = 0.75  # a prior
_MOST_MEANT_BY_THEM = 5


def kinds_with(attribute: str) -> frozenset[str]:
    """The kinds of thing that the attribute can be asked of."""
    kinds = attributes()[attribute].of
    return kinds | {"currency"} if attribute == "location" else kinds  # it is where it is used


def named(mention: Mention, utterance: Utterance, kinds: Collection[str]) -> Target:
    """The likeliest bearer of a name, among those of a fitting kind if there are any."""
    said = utterance.text(mention)
    if not mention.links:
        return Target(said, lookup=mention.lookup)
    links = mention.linked(*kinds)
    if not links or (
        links[0].score < mention.links[0].score - _OUTSHONE and mention.links[0].exact
    ):
        links = list(mention.links)
    best = links[0]
    minor_town = best.entity.kind == "city" and best.entity.prior < _WORLD_CITY
    if minor_town and "venue" in kinds and mention.length == 1 and utterance.led_by(mention, "the"):
        return Target(said)  # "the Dorchester" is a hotel somewhere, and no town
    if best.entity.kind not in LOCAL_KINDS:
        return Target(said, (best.entity,))
    tied = [
        link
        for link in links
        if link.entity.kind == best.entity.kind and link.score >= best.score - _TIE
    ]
    tied = [link for link in tied if link.exact or not best.exact]
    branches = all(link.exact for link in tied) or utterance.led_by(mention, "nearest")
    return Target(said, tuple(link.entity for link in tied), branches=branches)


def names_in(
    clause: Utterance, kinds: Collection[str], besides: Collection[Mention] = ()
) -> list[Mention]:
    """A nationality names its country, when no name does: "the Swiss currency"."""
    for sort in (Sort.NAME, Sort.CURRENCY, Sort.ADJECTIVE):
        found = [each for each in clause.mentions(sort) if each not in besides]
        if found := [each for each in found if sort is Sort.NAME or each.linked(*kinds)]:
            return found
    return []


def subjects(
    focus: Utterance, kinds: Collection[str], context: Context, besides: Collection[Mention] = ()
) -> tuple[Target, ...]:
    """What the focus names or describes; failing that, what the rest of the utterance does."""
    whole = focus.whole
    for clause in (focus, whole):
        things = names_in(clause, kinds, besides)
        if clause is whole:  # a story may name many things
            fitting = [each for each in things if each.linked(*kinds) or not each.links]
            things = _last_group(
                [e for e in fitting or things if e.sort is not Sort.ADJECTIVE], whole
            )
        if "venue" in kinds:
            categories = clause.mentions(Sort.CATEGORY, Sort.CATEGORIES)
            if things:  # "my hotel is at 8 Quay Lane" is not any hotel there
                categories = [each for each in categories if not clause.led_by(each, "own")]
            things += [each for each in categories if each not in besides]
        if things:
            return tuple(
                _among(sorted(things, key=lambda each: each.start), clause, kinds, context)
            )
        if counted := by_position(clause, context):
            return (counted,)
    return ()


def _among(
    things: Sequence[Mention], clause: Utterance, kinds: Collection[str], context: Context
) -> Iterator[Target]:
    """Each thing listed is a target. One that says where another is only picks that one out."""
    landmarks = [each for each in things[1:] if _locates(each, things[0], clause)]
    if len(things) > 1 and things[0].linked("street") and things[1].start == things[0].end:
        landmarks = [things[0]]  # "the Main Street pharmacy"
    rest = [each for each in things if each not in landmarks]
    # In "which part of Spain is Bilbao in?" it is Bilbao.
    by_role = sorted(rest, key=lambda each: clause.led_by(each, "part_of"))
    lead = next((each for each in by_role if each.linked(*kinds)), None)
    lead = lead or next((each for each in rest if each.sort is Sort.NAME), rest[0])
    origin = next(
        (_target(each, clause, kinds_with("distance"), context, None) for each in landmarks), None
    )
    for each in rest:
        if each is lead or _is_listed(each, rest, clause):
            yield _target(each, clause, kinds, context, origin)


def _target(
    mention: Mention,
    clause: Utterance,
    kinds: Collection[str],
    context: Context,
    near: Target | None,
) -> Target:
    if mention.sort in (Sort.CATEGORY, Sort.CATEGORIES):
        return _by_category(mention, clause, context, near)
    target = named(mention, clause, kinds)
    spot = near.entities[0].point if near and near.entities else None
    if spot and len(target.entities) > 1:
        branch = min(target.entities, key=lambda each: spot.metres_to(each.point or spot))
        return replace(target, entities=(branch,))
    return target


def _locates(place: Mention, thing: Mention, clause: Utterance) -> bool:
    between = clause.part(thing.end, place.start)
    paused = any(token.after_pause for token in clause.tokens[thing.end : place.start + 1])
    if place.start == thing.end and place.linked("street") and thing.linked("venue"):
        return True
    if thing.sort is Sort.CATEGORY and place.linked(*REGIONS) and between.says("of"):
        return place.start - thing.end == 1  # "the embassy of Peru" is not Peru
    near = clause.led_by(place, "near", "in") or (
        clause.led_by(place, "to") and clause.says("nearest")
    )
    return (
        near and not paused and not between.says("and", "or") and bool(place.links or place.terms)
    )


def _is_listed(mention: Mention, things: Sequence[Mention], clause: Utterance) -> bool:
    """Whether it is one of "Peru, Chile and Bolivia"."""
    return any(
        mention in (first, second)
        and second.start - first.end <= 3
        and (
            clause.part(first.end, second.start).says("and", "or")
            or (first.end == second.start and clause.part(second.end, second.end + 1).says("and"))
        )
        for first, second in pairwise(things)
    )


def remembered(focus: Utterance, kinds: Collection[str], context: Context) -> tuple[Target, ...]:
    """What "it", "there" or nothing at all refers to."""
    results = context.results if len(context.results) == 1 or not context.subjects else ()
    if not focus.says("them") or focus.says("its"):
        results = results[:1]
    answer_first = focus.says("it") and not focus.says("its")
    groups = (results, context.subjects) if answer_first else (context.subjects, results)
    fitting = [[entity for entity in group if entity.kind in kinds] for group in groups]
    entities: Sequence[Entity] = next((group for group in (*fitting, *groups) if group), ())
    if not entities and context.request:  # a place that was not found is still not found
        return context.request.targets
    return tuple(Target(each.name, (each,)) for each in entities[:_MOST_MEANT_BY_THEM])


def refers_back(focus: Utterance) -> bool:
    """Whether "there" is a place, as it is not in "is there a bank?"."""
    links = ("near", "in", "to") if focus.says("nearest") else ("near", "in")
    beside_verb = {edge for mark in focus.words("be") for edge in (mark.end, mark.start - 1)}
    return (
        focus.says("its")
        or any(mark.start not in beside_verb for mark in focus.words("there"))
        or any(focus.led_by(mark, *links) for mark in focus.words("it"))
    )


def by_position(clause: Utterance, context: Context) -> Target | None:
    """ "The second one" of the last list, even if that list stopped at one."""
    last, shown = context.request, context.results
    ordinal = clause.value("ordinal")
    if not last or not (ordinal or clause.says("last")):
        return None
    index = int(ordinal) - 1 if ordinal else len(shown) - 1
    listed = shown if len(shown) > 1 or not context.subjects else context.subjects
    if 0 <= index < len(listed) and (len(listed) > 1 or not last.skip):
        return Target(listed[index].name, (listed[index],))
    if last.operation in (Operation.LIST, Operation.EXTREME):
        return Target("", lookup=replace(last, skip=index, limit=1))
    return None


def _by_category(
    mention: Mention, clause: Utterance, context: Context, near: Target | None
) -> Target:
    """ "The pharmacy" is the one just spoken of, the nearest if that is asked, or any."""
    said, category = clause.text(mention), mention.terms[0].value
    filters = category_filters(clause)
    if any(each.attribute == "represents" for each in filters.features):
        near = None  # the country is whose it is, and not where
    if not filters.features:
        filters = Filters((category,))
    last = context.request
    if (
        last
        and last.filters.categories == filters.categories
        and not (near or clause.says("nearest"))
    ):
        if counted := by_position(clause, context):
            return counted
        if context.results:
            return Target(said, context.results[:1])
    any_will_do = bool(near) or clause.says("nearest") or clause.led_by(mention, "indefinite")
    search = Request(
        operation=Operation.LIST,
        kind="venue",
        filters=filters,
        origin=near,
        skip=int(clause.value("ordinal") or 1) - 1,
        limit=3 if mention.sort is Sort.CATEGORIES else 1 if any_will_do else None,
    )
    return Target(said, lookup=search)


def _last_group(mentions: Sequence[Mention], utterance: Utterance) -> list[Mention]:
    """The last name, with any that "and" or "or" joins to it."""
    first = len(mentions) - 1
    while first > 0 and utterance.led_by(mentions[first], "and", "or"):
        first -= 1
    return list(mentions[first:])
