"""A question as it is compared with the operator's words: its names apart from the rest."""

from collections.abc import Collection
from dataclasses import dataclass

from firmware_app.knowledge.spelling import LOCAL_KINDS
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import Site, Target
from firmware_app.understanding.reader import Markup
from firmware_app.understanding.requests.targets import named
from firmware_app.understanding.words.tokens import Token
from firmware_app.understanding.words.utterance import Mention, Sort


@dataclass(frozen=True)
class Asked:
    places: tuple[Target, ...]  # what it names, but for the kiosk's own town and country
    sentence: str  # with "it" for each of them
    verbatim: str  # with the names themselves
    telling: tuple[str, ...]  # its words, but for names and those that say nothing
    strangers: frozenset[str]  # words with a capital that name nothing known
    categories: frozenset[str]

    @property
    def ids(self) -> set[str]:
        return {entity.id for place in self.places for entity in place.entities}


def read_asked(markup: Markup, site: Site, knowledge: Knowledge, idle: Collection[str]) -> Asked:
    utterance, home = markup.plain, _home(site, knowledge)
    places, sentence, verbatim, telling, strangers, categories = [], [], [], [], set(), set()
    for _, item in utterance.items():
        tokens = [item] if isinstance(item, Token) else utterance.tokens[item.start : item.end]
        name = item if isinstance(item, Mention) and _is_a_name(item, markup) else None
        if name and any(link.entity.id in home for link in name.links):
            sentence.append("here")
            verbatim.append("here")
            continue
        verbatim += [token.word for token in tokens]
        if name:
            places.append(named(name, utterance, LOCAL_KINDS))
            sentence.append("it")
            continue
        if isinstance(item, Mention) and item.sort in (Sort.CATEGORY, Sort.CATEGORIES):
            categories.add(item.terms[0].value)
        sentence += [token.word for token in tokens]
        said = [token for token in tokens if token.word not in idle]
        telling += [token.word for token in said]
        strangers |= {token.word for token in said if token.capital and token is item}
    return Asked(
        tuple(places),
        " ".join(sentence),
        " ".join(verbatim),
        tuple(telling),
        frozenset(strangers),
        frozenset(categories),
    )


def _is_a_name(mention: Mention, markup: Markup) -> bool:
    """ "The hotel" is none, though many names have that word."""
    is_a_sort = len(mention.links) > 1 and any(
        each.sort is Sort.CATEGORY and each.covers(mention) for each in markup.candidates
    )
    return mention.sort is Sort.NAME and bool(mention.links) and not is_a_sort


def _home(site: Site, knowledge: Knowledge) -> set[str]:
    if not site.city:
        return set()
    return {site.city.id, *(str(fact.value) for fact in knowledge.facts(site.city.id, "country"))}
