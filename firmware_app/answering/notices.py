"""What the operator has said is true only for a time: notices, closures and expiry."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from firmware_app.answering.schedule import read_schedule
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import Entity, Situation, When
from firmware_app.messages.findings import Caveat

_SHOWN_AHEAD = timedelta(days=14)
_LOOKED_BACK = timedelta(days=7)


def is_offered(knowledge: Knowledge, situation: Situation, entity: Entity) -> bool:
    """What is closed for good, or comes from an expired source, is found only by its name."""
    return not _is_closed(knowledge, entity) and not _has_expired(knowledge, situation, entity)


def rules_in_force(
    knowledge: Knowledge, situation: Situation, venue: Entity, usual: str, when: When | None
) -> str:
    """The usual hours, overridden on the days of each notice. Empty if nothing is known."""
    if _is_closed(knowledge, venue):
        return "off"
    today = situation.now.date()
    day = when.start.date() if when else today
    rules = []
    covered = False
    for notice in _notices(knowledge, venue) if situation.clock_trusted else ():
        first = notice.starts or min(today, day) - _LOOKED_BACK
        if notice.hours and notice.ends and first <= notice.ends:
            days = f"{first:%Y %b %d}-{notice.ends:%Y %b %d}"
            hours = notice.hours.replace("24/7", "00:00-24:00").split("; ")
            rules += [f"{days} {each}" for each in dict.fromkeys(["off", *hours])]
            covered |= first <= day <= notice.ends
    if usual and rules and read_schedule(usual, situation.site):
        return "; ".join([usual.rstrip("; "), *rules])
    return "; ".join(rules) if covered else usual


def caveats(
    knowledge: Knowledge, situation: Situation, ids: Iterable[str], until: date | None
) -> Iterator[Caveat]:
    """For the places in an answer. A notice is shown from two weeks before it starts."""
    today = situation.now.date()
    horizon = max(today + _SHOWN_AHEAD, until or today)
    for entity in filter(None, map(knowledge.entity, dict.fromkeys(ids))):
        if _is_closed(knowledge, entity):
            yield Caveat(entity, "closed")
        if _has_expired(knowledge, situation, entity):
            yield Caveat(entity, "expired")
        for notice in _notices(knowledge, entity):
            if (notice.starts or today) <= horizon and today <= (notice.ends or today):
                yield notice


def _notices(knowledge: Knowledge, entity: Entity) -> Iterator[Caveat]:
    """The earliest posted first, so that the latest wins."""
    posted = knowledge.having("about", entity.id, "notice")
    for each in sorted(posted, key=lambda notice: (len(notice.id), notice.id)):
        text, hours, *days = (
            _first(knowledge, each, name) for name in ("text", "override", "starts", "ends")
        )
        starts, ends = (date.fromisoformat(day) if day else None for day in days)
        yield Caveat(entity, "notice", text, hours, starts, ends)


def _is_closed(knowledge: Knowledge, entity: Entity) -> bool:
    return _first(knowledge, entity, "closed") == "yes"


def _has_expired(knowledge: Knowledge, situation: Situation, entity: Entity) -> bool:
    expires = _first(knowledge, entity, "expires")
    return bool(expires) and expires < situation.now.date().isoformat()


def _first(knowledge: Knowledge, entity: Entity, attribute: str) -> str:
    return next((str(fact.value) for fact in knowledge.facts(entity.id, attribute)), "")
