"""Whether a venue is open, and when."""

from dataclasses import replace
from datetime import date, datetime
from functools import cache
from math import ceil

from firmware_app.answering.inquiry import Inquiry
from firmware_app.answering.notices import rules_in_force
from firmware_app.answering.schedule import DAY, Schedule, read_schedule
from firmware_app.messages import Entity, Situation, When
from firmware_app.messages.findings import Day, Opening, Span

_SEASON_DAYS = (91, 182, 273)


def opening(
    inquiry: Inquiry, venue: Entity, aspect: str, when: When | None, *, yes_no: bool = False
) -> Opening | None:
    statement = inquiry.statement(venue, "hours")
    situation, written = inquiry.situation, str(statement.values[0]) if statement else ""
    if not (rules := rules_in_force(inquiry.knowledge, situation, venue, written, when)):
        return None
    found = Opening(venue, aspect, written, yes_no=yes_no)
    schedule = read_schedule(rules, situation.site)
    usual = read_schedule(written, situation.site, holidays=False) if written else None
    ordinary = (rules != "off" and usual) or schedule
    if not schedule or not ordinary:
        return found
    now = situation.now
    if not situation.clock_trusted:
        if _is_seasonal(ordinary, now.date()):
            return found
        if not when or when.relative:
            return replace(found, week=_week(ordinary, now.date()))
        schedule = ordinary
    if not when and yes_no:
        when = When(now, now)
    asked = when or When(now, now).whole_day
    first = asked.start.date()
    days = schedule.days(first, max(1, ceil((asked.end - asked.start) / DAY)))
    current = _current(schedule, asked, days, now if situation.clock_trusted else None)
    general = not when and aspect == "hours" and ordinary is usual
    return replace(
        found,
        week=_week(ordinary, first) if general else (),
        when=asked,
        days=days,
        current=current,
        following=None if current else schedule.next_span(max(asked.end, asked.start)),
        holiday=_holiday(situation, days),
    )


def is_open(inquiry: Inquiry, venue: Entity, when: When) -> bool:
    """False too if the hours are not known."""
    situation, written = inquiry.situation, inquiry.stored(venue, "hours")
    usual = str(written[0]) if written else ""
    rules = rules_in_force(inquiry.knowledge, situation, venue, usual, when)
    schedule = read_schedule(rules, situation.site) if rules else None
    if not schedule:
        return False
    days = (
        schedule.days(when.start.date(), ceil((when.end - when.start) / DAY))
        if _by_day(when)
        else ()
    )
    return bool(_current(schedule, when, days, situation.now if situation.clock_trusted else None))


def _current(
    schedule: Schedule, when: When, days: tuple[Day, ...], now: datetime | None
) -> Span | None:
    if not _by_day(when):
        spans = schedule.spans(when.start, when.end)
        return next((s for s in spans if s.opens < when.end or s.opens <= when.start), None)
    if now and when.start <= now < when.end:  # what is left of today, last night's hours included
        return next((s for s in schedule.spans(now, when.end) if s.opens < when.end), None)
    return next((span for day in days for span in day.spans), None)


def _by_day(when: When) -> bool:
    return when.end - when.start >= DAY


def _week(schedule: Schedule, first: date) -> tuple[Day, ...]:
    return tuple(sorted(schedule.days(first, 7), key=lambda day: day.date.weekday()))


def _is_seasonal(schedule: Schedule, today: date) -> bool:
    weeks = (_week(schedule, today + days * DAY) for days in (0, *_SEASON_DAYS))
    patterns = {
        tuple(tuple((span.opens.time(), span.closes.time()) for span in day.spans) for day in week)
        for week in weeks
    }
    return len(patterns) > 1


def _holiday(situation: Situation, days: tuple[Day, ...]) -> str:
    if not situation.clock_trusted:
        return ""
    names = (_holidays(situation.site.country_code, day.date.year).get(day.date) for day in days)
    return next((name for name in names if name), "")


@cache
def _holidays(country_code: str, year: int) -> dict[date, str]:
    import holidays  # slow to import, and most questions do without

    try:
        found = holidays.country_holidays(country_code, years=year, language="en_US")
    except NotImplementedError:
        return {}
    # Some countries count every Sunday, which opening hours already allow for.
    return {day: name for day, name in found.items() if name != f"{day:%A}"}
