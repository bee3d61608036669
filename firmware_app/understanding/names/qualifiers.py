"""Lets the words around a name say which place it is, or that it is none we know."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

from firmware_app.knowledge.categories import with_broader
from firmware_app.knowledge.spelling import LOCAL_KINDS
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import Entity, Site
from firmware_app.understanding.names.addresses import with_house_numbers
from firmware_app.understanding.words.utterance import (
    Link,
    Mark,
    Mention,
    Sort,
    Utterance,
    positions,
)

_MAY_HAVE_CAPITALS = ("feature", "unit", "meridiem", "month", "kind", "alarm")
_TOO_BROAD_TO_MATCH = {"shop", "sight"}
_OUTSHONE = 0.4  # "the capital city of Mexico" is not Mexico, a town in the Philippines


def qualified(
    utterance: Utterance, knowledge: Knowledge, site: Site, idle: Collection[str]
) -> Utterance:
    utterance = _with_descriptions(with_house_numbers(utterance, knowledge), knowledge)
    utterance = _with_whereabouts(utterance, knowledge, site)
    return _with_unknown_names(_with_neighbours_joined(utterance), idle)


def _with_descriptions(utterance: Utterance, knowledge: Knowledge) -> Utterance:
    """ "The Ark, the hostel", "a cafe called Regatta" and "the city of Gdansk"."""
    descriptions = [
        Mark(mention.start, mention.end, mention.terms[0])
        for mention in utterance.mentions(Sort.CATEGORY)
    ]
    descriptions += [mark for mark in utterance.marks("kind") if not mark.term.plural]
    for description in descriptions:
        for name in utterance.mentions(Sort.NAME):
            if not _describes(utterance, description, name):
                if _refers_back_to(utterance, description, name, knowledge):
                    utterance = utterance.merged(
                        replace(name, start=description.start, end=description.end)
                    )
                    break
                continue
            if links := _fitting(name.links, description, knowledge):
                start, end = min(name.start, description.start), max(name.end, description.end)
                utterance = utterance.merged(replace(name, start=start, end=end, links=links))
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
        least = links[0].score - _OUTSHONE if links else 0
        return tuple(link for link in links if link.entity.kind == wanted and link.score > least)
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
            utterance = utterance.merged(Mention(name.start, place.end, Sort.NAME, links))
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


def _with_neighbours_joined(utterance: Utterance) -> Utterance:
    nouns = (Sort.NAME, Sort.CATEGORY, Sort.CATEGORIES)
    for first, second in pairwise(utterance.mentions()):
        touching = first.end == second.start and not utterance.tokens[second.start].after_pause
        both_nouns = first.sort in nouns and second.sort in nouns
        if touching and both_nouns and (joined := _as_one_name(first, second, utterance)):
            utterance = utterance.merged(joined)
    return utterance


def _as_one_name(first: Mention, second: Mention, utterance: Utterance) -> Mention | None:
    """What two mentions side by side name. Parts of two known names make an unknown one."""
    if _best_is(first, "country") and second.terms and second.terms[0].value == "embassy":
        return replace(first, sort=Sort.ADJECTIVE)  # "the US embassy" is the American one
    names = [each for each in (first, second) if each.sort is Sort.NAME]
    titled = len(names) == 1 and all(utterance.tokens[e.start].capital for e in (first, second))
    if Sort.CATEGORIES in (first.sort, second.sort) and not titled:
        return None
    bearers = {link.entity for link in first.links}
    if shared := tuple(link for link in second.links if link.entity in bearers):
        return replace(first, end=second.end, links=shared)  # one place by two of its names
    if first.linked("venue") and second.linked("street"):  # a branch, by its street
        return None
    if names == [first] and first.length > 1 and not titled:  # a name, loosely described
        return replace(first, end=second.end)
    partial = any(not link.exact for each in names for link in each.links[:1])
    if (partial or titled) and not utterance.tokens[first.end - 1].possessive:
        return Mention(first.start, second.end, Sort.NAME, doubtful=any(e.doubtful for e in names))
    return None


def _with_unknown_names(utterance: Utterance, idle: Collection[str]) -> Utterance:
    """A capitalised word that nothing explains is a name, along with the capitals beside it."""
    tokens = utterance.tokens
    explained = positions(utterance.mentions())
    joiners = {mark.start for mark in utterance.words("of")}
    terms = [*utterance.marks(*_MAY_HAVE_CAPITALS), *utterance.words("world")]
    terms += [mark for mark in utterance.marks("goods") if tokens[mark.start].text.isupper()]
    plain = positions(terms)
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
        utterance = utterance.merged(Mention(start, end, Sort.NAME))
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
