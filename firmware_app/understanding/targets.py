"""Works out what a request is about: a name, "the museum", "the second one" or "it"."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from firmware_app.knowledge.attributes import attributes
from firmware_app.knowledge.spelling import LOCAL_KINDS
from firmware_app.messages import Context, Entity, Filters, Operation, Request, Target
from firmware_app.understanding.places import category_filters, is_landmark
from firmware_app.understanding.utterance import Mention, Sort, Utterance

HERE = Target("", here=True)

_TIE = 0.12  # links this close in score are not told apart by the words
_OUTSHONE = 0.55  # a namesake of the right kind is not meant if another leads it by this much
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


def names_in(clause: Utterance, kinds: Collection[str]) -> list[Mention]:
    """A nationality names its country, when no name does: "the Swiss currency"."""
    adjectives = [each for each in clause.mentions(Sort.ADJECTIVE) if each.linked(*kinds)]
    currencies = clause.mentions(Sort.CURRENCY) if "currency" in kinds else []
    return clause.mentions(Sort.NAME) or currencies or adjectives


def subjects(
    focus: Utterance, kinds: Collection[str], context: Context, besides: Collection[Mention] = ()
) -> tuple[Target, ...]:
    """What the focus names or describes; failing that, what the rest or the last turn did."""
    whole = focus.whole
    if mentions := [each for each in names_in(focus, kinds) if each not in besides]:
        return tuple(named(each, whole, kinds) for each in _placed(mentions, whole))
    if "venue" in kinds and (described := _described(focus, context, besides)):
        return described
    if counted := by_position(focus, context):
        return (counted,)
    sorts = (Sort.NAME, Sort.CURRENCY) if "currency" in kinds else (Sort.NAME,)
    background = [each for each in whole.mentions(*sorts) if each not in besides]
    fitting = [each for each in background if each.linked(*kinds) or not each.links]
    if fitting or background:
        return tuple(
            named(each, whole, kinds) for each in _last_group(fitting or background, whole)
        )
    if "venue" in kinds and (described := _described(whole, context, besides)):
        return described
    counted = by_position(whole, context)
    return (counted,) if counted else ()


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


def _described(
    clause: Utterance, context: Context, besides: Collection[Mention]
) -> tuple[Target, ...]:
    mentions = [
        each for each in clause.mentions(Sort.CATEGORY, Sort.CATEGORIES) if each not in besides
    ]
    if not mentions:
        return ()
    sought = [each for each in mentions if not is_landmark(each, clause)] or mentions
    group = (
        _last_group(sought, clause)
        if len(sought) > 1 and clause.led_by(sought[-1], "and", "or")
        else sought[:1]
    )
    return tuple(_by_category(each, clause, context) for each in group)


def _by_category(mention: Mention, clause: Utterance, context: Context) -> Target:
    """ "The pharmacy" is the one just spoken of, the nearest if that is asked, or any."""
    said, category = clause.text(mention), mention.terms[0].value
    filters = category_filters(clause)
    if not filters.features:
        filters = Filters((category,))
    last = context.request
    if last and last.filters.categories == filters.categories and not clause.says("nearest"):
        if counted := by_position(clause, context):
            return counted
        if context.results:
            return Target(said, context.results[:1])
    any_will_do = clause.says("nearest") or clause.led_by(mention, "indefinite")
    search = Request(
        operation=Operation.LIST,
        kind="venue",
        filters=filters,
        skip=int(clause.value("ordinal") or 1) - 1,
        limit=3 if mention.sort is Sort.CATEGORIES else 1 if any_will_do else None,
    )
    return Target(said, lookup=search)


def _placed(mentions: Sequence[Mention], utterance: Utterance) -> Sequence[Mention]:
    """In "the Lidl near the Opera" the second name only says which Lidl."""
    if len(mentions) != 2 or not mentions[1].links:
        return mentions
    name, place = mentions
    between, spot = utterance.part(name.end, place.start), place.links[0].entity.point
    if not utterance.led_by(place, "in", "near") or between.says("and", "or") or not spot:
        return mentions
    branches = [
        link for link in name.linked(*LOCAL_KINDS) if link.score >= name.links[0].score - _TIE
    ]
    branches.sort(key=lambda link: spot.metres_to(link.entity.point or spot))
    return [replace(name, links=tuple(branches[:1]) or name.links)]


def _last_group(mentions: Sequence[Mention], utterance: Utterance) -> Sequence[Mention]:
    """The last name, with any that "and" or "or" joins to it."""
    first = len(mentions) - 1
    while first and utterance.led_by(mentions[first], "and", "or"):
        first -= 1
    return mentions[first:]
