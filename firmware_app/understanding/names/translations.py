"""Finds the places that a visitor names in English and the map names in its own language."""

from collections.abc import Collection

from firmware_app.knowledge.categories import with_broader
from firmware_app.knowledge.facets import is_recorded
from firmware_app.knowledge.spelling import Spellings
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import Site
from firmware_app.understanding.names.scores import (
    best_first,
    said_in_full,
    said_in_part,
    within_reach,
)
from firmware_app.understanding.words.utterance import Mention, Sort, Utterance

_NOTABLE = 0.45  # a prior


def by_kindred_word(
    term: Mention,
    utterance: Utterance,
    knowledge: Knowledge,
    spellings: Spellings,
    site: Site,
    idle: Collection[str],
) -> Mention | None:
    """ "The exotic garden" is the Jardin Exotique. And if nothing is mapped as a cathedral,
    "the cathedral" is the church that has such a word in its name.
    """
    if term.sort is not Sort.CATEGORY or utterance.led_by(term, "indefinite", "nearest"):
        return None
    category, tokens = term.terms[0].value, utterance.tokens

    def named(start: int, categories: Collection[str], least_prior: float = 0) -> Mention | None:
        links = best_first(
            said_in_part(name, 1)
            for name in spellings.akin_to([tokens[start].word])
            if name.entity.prior >= least_prior
            and within_reach(name, site.point)
            and any(
                fact.value in categories for fact in knowledge.facts(name.entity.id, "category")
            )
        )
        return Mention(start, term.end, Sort.NAME, links) if links else None

    before = term.start - 1
    modified = (
        before >= 0 and tokens[before].word not in idle and not tokens[term.start].after_pause
    )
    definite = modified and not utterance.led_by(
        Mention(before, term.end, Sort.NAME), "indefinite", "nearest"
    )
    if (
        definite
        and (
            tokens[before].capital
            or utterance.led_by(Mention(before, term.end, Sort.NAME), "article")
        )
        and (found := named(before, [category]))
    ):
        return found
    if is_recorded(knowledge, "category", [category]):
        return None
    if called := [
        name
        for name in knowledge.named([tokens[term.start].word])
        if name.entity.kind == "venue" and name.role == "main" and within_reach(name, site.point)
    ]:
        return (
            Mention(term.start, term.end, Sort.NAME, best_first(map(said_in_full, called)))
            if tokens[term.start].capital
            else None
        )
    broader = [each for each in with_broader([category]) if each != "shop"]
    one_word = term.end - term.start == 1
    return named(term.start, broader) or (
        named(term.start, ["sight", "building"], _NOTABLE) if one_word else None
    )
