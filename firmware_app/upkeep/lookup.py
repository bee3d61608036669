"""Which thing an operator means by a name."""

from difflib import get_close_matches

from firmware_app.knowledge.categories import categories
from firmware_app.knowledge.spelling import LOCAL_KINDS, Spellings
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.text import spelling_key, words
from firmware_app.messages import Entity, GuidepostError

_STANDS_OUT = 0.1  # the lead in standing that makes one Paris "Paris"
_MOST_LISTED = 8
_WELL_KNOWN = 0.5  # a prior


def find_one(knowledge: Knowledge, name: str) -> Entity:
    """By its id, or by a name that leaves no doubt: not the stop that is named after the museum."""
    found = find_all(knowledge, name)
    found = [each for each in found if not is_facility(sort_of(knowledge, each))] or found
    if len(found) == 1:
        return found[0]
    first, second = found[:2]
    both_in_town = first.kind == second.kind and first.kind in LOCAL_KINDS
    if not both_in_town and _standing(first) - _standing(second) >= _STANDS_OUT:
        return first
    raise GuidepostError(f"{name!r} could be several. Give one's id: {_listed(knowledge, found)}.")


def find_all(knowledge: Knowledge, name: str) -> list[Entity]:
    """The likeliest first."""
    if entity := knowledge.entity(name):
        return [entity]
    key = spelling_key(name)
    names = knowledge.named([key]) or knowledge.named([key.removeprefix("the ")])
    names = [each for each in names if each.role in ("main", "alias")] or names
    if names:
        return sorted({each.entity for each in names}, key=lambda e: (-_standing(e), e.id))
    hint = _listed(knowledge, _similar(knowledge, name)) if key else ""
    raise GuidepostError(f"Nothing is called {name!r}." + (f" Is it {hint}?" if hint else ""))


def sort_of(knowledge: Knowledge, entity: Entity) -> str:
    """Its category, or else its kind."""
    return next((str(fact.value) for fact in knowledge.facts(entity.id, "category")), entity.kind)


def _similar(knowledge: Knowledge, name: str) -> list[Entity]:
    """With all its words, or else misspelt."""
    found = Spellings(knowledge).containing(words(name))
    if not found:
        known = [*knowledge.names(LOCAL_KINDS), *knowledge.names(least_prior=_WELL_KNOWN)]
        found = knowledge.named(
            get_close_matches(spelling_key(name), {n.key for n in known}, 2, 0.8)
        )
    return list(dict.fromkeys(each.entity for each in found))


def _standing(entity: Entity) -> float:
    return entity.prior + 0.3 * (entity.kind in LOCAL_KINDS)


def is_facility(sort: str) -> bool:
    return sort in categories() and categories()[sort].unnamed


def _listed(knowledge: Knowledge, entities: list[Entity]) -> str:
    def told(entity: Entity) -> str:
        address = [str(fact.value) for fact in knowledge.facts(entity.id, "address")]
        countries = (knowledge.entity(str(f.value)) for f in knowledge.facts(entity.id, "country"))
        where = [*address, *(each.name for each in countries if each)][:1]
        return f"{entity.id} ({', '.join([entity.name, sort_of(knowledge, entity), *where])})"

    return "; ".join(map(told, entities[:_MOST_LISTED])) + "; ..." * (len(entities) > _MOST_LISTED)
