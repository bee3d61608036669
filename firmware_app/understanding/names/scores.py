"""How likely each bearer of a name is to be the one meant."""

from collections.abc import Iterable

from firmware_app.knowledge.spelling import LOCAL_KINDS
from firmware_app.knowledge.store import Name
from firmware_app.messages import Entity, Point
from firmware_app.understanding.words.utterance import Link

_MOST_LINKS = 40
_REACH_M = 500_000  # a national tourist board's list is still wanted
_ROLE_SCORES = {"main": 1.0, "alias": 0.93, "demonym": 0.9, "partial": 0.8}


def said_in_full(name: Name) -> Link:
    score = _ROLE_SCORES[name.role] + _standing(name.entity)
    return Link(name.entity, score, exact=name.role != "partial")


def said_in_part(name: Name, words_said: int) -> Link:
    share = words_said / len(name.key.split())
    return Link(name.entity, 0.55 + 0.25 * share + _standing(name.entity), exact=False)


def within_reach(name: Name, here: Point) -> bool:
    """A map left over from another town has a Hilton too, and its hours are not this town's."""
    entity = name.entity
    return entity.kind not in LOCAL_KINDS or here.metres_to(entity.point or here) < _REACH_M


def best_first(links: Iterable[Link]) -> tuple[Link, ...]:
    """Each entity once."""
    best: dict[str, Link] = {}
    for link in sorted(links, key=lambda link: -link.score):
        best.setdefault(link.entity.id, link)
    return tuple(best.values())[:_MOST_LINKS]


def _standing(entity: Entity) -> float:
    """Anything in this town is about as likely to be meant as a large city abroad."""
    return 0.45 + 0.5 * entity.prior if entity.kind in LOCAL_KINDS else entity.prior
