"""Lets the words around a name say which place it is, or that it is none we know."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

from firmware_app.knowledge.categories import with_broader
from firmware_app.knowledge.spelling import LOCAL_KINDS
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import Entity, Site
from firmware_app.understanding.words.utterance import Link, Mark, Mention, Sort, Utterance

_MAY_HAVE_CAPITALS = ("feature", "unit", "meridiem", "month", "kind")
_TOO_BROAD_TO_MATCH = {"shop", "sight"}


def qualified(
    utterance: Utterance, knowledge: Knowledge, site: Site, idle: Collection[str]
) -> Utterance:
    utterance = _with_descriptions(utterance, knowledge)
    utterance = _with_whereabouts(utterance, knowledge, site)
    return _with_unknown_names(_without_false_friends(utterance), idle)


def _with_descriptions(utterance: Utterance, knowledge: Knowledge) -> Utterance:
    """ "The Savoy, the restaurant", "a cafe called Regatta" and "the city of Gdansk"."""
    descriptions = [
        Mark(mention.start, mention.end, mention.terms[0])
        for mention in utterance.mentions(Sort.CATEGORY)
    ]
    descriptions += [mark for mark in utterance.marks("kind") if not mark.term.plural]
    for description in descriptions:
        for name in utterance.mentions(Sort.NAME):
            if not _describes(utterance, description, name):
                if _refers_back_to(utterance, description, name, knowledge):
                    utterance = _merged(
                        utterance, replace(name, start=description.start, end=description.end)
                    )
                    break
                continue
            if links := _fitting(name.links, description, knowledge):
                start, end = min(name.start, description.start), max(name.end, description.end)
                utterance = _merged(utterance, replace(name, start=start, end=end, links=links))
                break
    return utterance


def _describes(utterance: Utterance, description: Mark, name: Mention) -> bool:
    if description.start >= name.end:
        between = utterance.part(name.end, description.start)
        paused = utterance.tokens[name.end].after_pause
        owner = utterance.tokens[name.end - 1].possessive
        gap = between.end - between.start - len(between.mentions())  # "Georgia, the US state"
        apposed = gap == 1 and between.part(name.end, name.end + 1).says("the")
        apposed &= (paused or _ends_clause(utterance, description)) and not utterance.led_by(
            name, "polar"
        )
        return apposed or (between.start == between.end and not paused and not owner)
    between = utterance.part(description.end, name.start)
    if between.end < between.start:
        return False
    if utterance.tokens[name.start].after_pause:  # "my hostel, the Ark"
        return between.end - between.start <= between.says("article") and _ends_clause(
            utterance, name
        )
    if between.start == between.end:
        return not utterance.led_by(description, "asking")  # "which country Peru borders"
    of_kind = description.term.group == "kind" and utterance.led_by(description, "article")
    return between.end - between.start == 1 and between.says("called", *["of"] * of_kind)


def _refers_back_to(
    utterance: Utterance, description: Mark, name: Mention, knowledge: Knowledge
) -> bool:
    """ "We're going to Kiasma, when does the museum close?" """
    between = utterance.tokens[
        min(name.end, description.end) : max(name.start, description.start) + 1
    ]
    return (
        any(token.after_pause for token in between)
        and utterance.led_by(description, "article", "own")
        and any(
            fact.value == description.term.value
            for link in name.links[:1]
            for fact in knowledge.facts(link.entity.id, "category")
        )
    )


def _fitting(links: Sequence[Link], description: Mark, knowledge: Knowledge) -> tuple[Link, ...]:
    wanted = description.term.value
    if description.term.group == "kind":
        best = links[0].score if links else 0
        # "The capital city of Mexico" is not Mexico, a town in the Philippines.
        return tuple(
            link for link in links if link.entity.kind == wanted and link.score > best - 0.4
        )
    held = {
        link: {fact.value for fact in knowledge.facts(link.entity.id, "category")} for link in links
    }
    kindred = set(with_broader([wanted])) - _TOO_BROAD_TO_MATCH  # people call a cafe a restaurant
    return tuple(link for link in links if wanted in held[link]) or tuple(
        link for link in links if kindred & held[link]
    )


def _with_whereabouts(utterance: Utterance, knowledge: Knowledge, site: Site) -> Utterance:
    """ "London, Ontario", "Valencia in Venezuela" and "the Lidl on Main Street"."""
    for name, place in reversed(list(pairwise(utterance.mentions(Sort.NAME, Sort.ADJECTIVE)))):
        if name.sort is not Sort.NAME:
            continue
        between = utterance.part(name.end, place.start)
        joined = between.says("in") and between.end - between.start <= 1 + between.says("article")
        # In "is Paris in France" the whereabouts are the question.
        polar = utterance.led_by(name, "polar") or utterance.tokens[name.end - 1].possessive
        questioned = joined and polar and _ends_clause(utterance, place)
        if questioned or not (joined or between.start == between.end):
            continue
        place = next(each for each in utterance.mentions() if each.start == place.start)
        places = {link.entity.id for link in place.links}
        links = tuple(
            link for link in name.links if places & _containers(link.entity, knowledge, site)
        )
        # A Glastonbury that is not in the data is not the one in Connecticut.
        elsewhere = (
            _best_is(name, "city")
            and _best_is(place, "country", "region")
            and not utterance.part(place.end, place.end + 1).says("and", "or")
        )
        if links or (elsewhere and place.sort is Sort.NAME):
            utterance = _merged(utterance, Mention(name.start, place.end, Sort.NAME, links))
    return utterance


def _best_is(name: Mention, *kinds: str) -> bool:
    return bool(name.links) and name.links[0].entity.kind in kinds


def _ends_clause(utterance: Utterance, phrase: Mention | Mark) -> bool:
    rest = utterance.part(phrase.end, len(utterance.tokens))
    return (
        rest.start == rest.end or utterance.tokens[phrase.end].after_pause or rest.says("or", "yes")
    )


def _containers(entity: Entity, knowledge: Knowledge, site: Site) -> set[str | float]:
    if entity.kind not in LOCAL_KINDS:
        return {fact.value for fact in knowledge.facts(entity.id, "within")}
    streets = {fact.value for fact in knowledge.facts(entity.id, "street")}
    return streets | ({site.city.id} if site.city else set())


def _without_false_friends(utterance: Utterance) -> Utterance:
    """Parts of two known names, side by side, make a third that is not known."""
    for first, second in pairwise(utterance.mentions()):
        pair = (first, second)
        touching = first.end == second.start and not utterance.tokens[second.start].after_pause
        if not touching or not {each.sort for each in pair} <= {
            Sort.NAME,
            Sort.CATEGORY,
            Sort.CATEGORIES,
        }:
            continue
        names = [each for each in pair if each.sort is Sort.NAME]
        loose = any(not link.exact for each in names for link in each.links[:1])
        titled = len(names) == 1 and all(utterance.tokens[each.start].capital for each in pair)
        if Sort.CATEGORIES in (first.sort, second.sort) and not titled:
            continue
        shared = tuple(
            link for link in second.links if link.entity in {x.entity for x in first.links}
        )
        if shared:  # one place by two of its names
            utterance = _merged(utterance, replace(first, end=second.end, links=shared))
        elif first.linked("venue") and second.linked("street"):  # a branch, by its street
            continue
        elif (
            len(names) == 1
            and not titled
            and names[0].end - names[0].start > 1
            and second is not names[0]
        ):
            utterance = _merged(utterance, replace(first, end=second.end))  # only loosely described
        elif (loose or titled) and not utterance.tokens[first.end - 1].possessive:
            doubtful = any(each.doubtful for each in names)
            unknown = Mention(first.start, second.end, Sort.NAME, doubtful=doubtful)
            utterance = _merged(utterance, unknown)
    return utterance


def _with_unknown_names(utterance: Utterance, idle: Collection[str]) -> Utterance:
    """A capitalised word that nothing explains is a name, along with the capitals beside it."""
    tokens = utterance.tokens
    explained = {index for each in utterance.mentions() for index in range(each.start, each.end)}
    joiners = {mark.start for mark in utterance.words("of")}
    terms = [*utterance.marks(*_MAY_HAVE_CAPITALS), *utterance.words("world")]
    terms += [mark for mark in utterance.marks("goods") if tokens[mark.start].text.isupper()]
    plain = {index for mark in terms for index in range(mark.start, mark.end)}
    for index, token in enumerate(tokens):
        if not token.capital or token.word in idle or index in explained or index in plain:
            continue
        start, end = index, index + 1
        while (
            start
            and not tokens[start].after_pause
            and _in_name(utterance, start - 1, joiners, idle)
        ):
            start -= 1
        while (
            end < len(tokens)
            and not tokens[end].after_pause
            and _in_name(utterance, end, joiners, idle)
        ):
            end += 1
        explained.update(range(start, end))
        utterance = _merged(utterance, Mention(start, end, Sort.NAME))
    return utterance


def _in_name(utterance: Utterance, index: int, joiners: set[int], idle: Collection[str]) -> bool:
    tokens = utterance.tokens
    if index in joiners:
        return (
            0 < index < len(tokens) - 1 and tokens[index - 1].capital and tokens[index + 1].capital
        )
    within = [each.sort for each in utterance.mentions() if each.start <= index < each.end]
    if within and within[0] is not Sort.ADJECTIVE:
        return within[0] in (Sort.NAME, Sort.CATEGORY) and not tokens[index].possessive
    return tokens[index].capital and tokens[index].word not in idle


def _merged(utterance: Utterance, mention: Mention) -> Utterance:
    """The utterance with this mention in place of, and as wide as, any that it overlaps."""
    absorbed = [each for each in utterance.all_mentions if each.overlaps(mention)]
    start = min(each.start for each in (mention, *absorbed))
    end = max(each.end for each in (mention, *absorbed))
    others = [each for each in utterance.all_mentions if each not in absorbed]
    return utterance.with_mentions([*others, replace(mention, start=start, end=end)])
