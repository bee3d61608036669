"""What is on."""

from datetime import timedelta

from firmware_app.answering.inquiry import Inquiry
from firmware_app.answering.notices import is_offered
from firmware_app.knowledge.store import Event
from firmware_app.messages import Entity, Feature, Request, When
from firmware_app.messages.findings import Finding, Gap, Happening, Missing, Programme

_LOOKED_AHEAD = timedelta(days=366)
_ANY_TIME_AHEAD = 20 * _LOOKED_AHEAD
_DATES_SHOWN = 3


def programme(inquiry: Inquiry, request: Request, within: Entity | None) -> Finding:
    filters = request.filters
    if not inquiry.situation.clock_trusted:
        return Gap(Missing.CLOCK)
    wanted = list(filters.features)
    if filters.categories:
        wanted.append(Feature("category", filters.categories))
    if within and within.kind == "venue":
        wanted.append(Feature("venue", (within.id,)))
    soonest: dict[Entity, Event] = {}
    for event in _coming(inquiry, filters.when):
        if event.entity not in soonest and inquiry.has(event.entity, wanted):
            soonest[event.entity] = event
    events = list(soonest.values())[request.skip :]
    if not events:
        return Gap(
            Missing.FURTHER_MATCH if soonest else Missing.MATCH, subject=within, search=request
        )
    shown = events[: request.limit]
    return Programme(tuple(_happening(inquiry, each) for each in shown), len(events) > len(shown))


def dates_of(inquiry: Inquiry, event: Entity) -> Programme | Gap:
    """The next ones, however far off."""
    now = inquiry.situation.now
    coming = _coming(inquiry, When(now, now + _ANY_TIME_AHEAD))
    dates = [each for each in coming if each.entity == event][:_DATES_SHOWN]
    if not dates:
        return Gap(Missing.DATE, subject=event)
    return Programme(tuple(_happening(inquiry, each) for each in dates))


def _coming(inquiry: Inquiry, when: When | None) -> list[Event]:
    """What is over is not offered."""
    now = inquiry.situation.now
    start, end = (max(when.start, now), when.end) if when else (now, now + _LOOKED_AHEAD)
    found = inquiry.knowledge.events(start, end) if start <= end else []
    return [each for each in found if is_offered(inquiry.knowledge, inquiry.situation, each.entity)]


def _happening(inquiry: Inquiry, event: Event) -> Happening:
    inquiry.cite(event.entity.source)
    zone = inquiry.situation.site.timezone
    venue = next(iter(inquiry.entities(event.entity, "venue")), None)
    return Happening(
        event.entity, event.starts.replace(tzinfo=zone), event.ends.replace(tzinfo=zone), venue
    )
