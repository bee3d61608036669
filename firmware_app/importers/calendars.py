"""iCalendar files, with their repeats, exceptions and cancellations."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import Any

import icalendar
import recurring_ical_events
import x_wr_timezone

from firmware_app.importers.events import finish_event, note_if_over
from firmware_app.importers.reading import Job, Problems
from firmware_app.importers.sheets.categories import event_categories
from firmware_app.importers.sheets.cells import cleaned
from firmware_app.importers.sheets.positions import is_on_earth
from firmware_app.importers.sheets.rows import LONGEST_NAME, add_prose
from firmware_app.knowledge.records import Dataset, Record
from firmware_app.messages.errors import GuidepostError
from firmware_app.messages.places import Point

_YEAR = timedelta(days=366)
_TRUSTED_FOR = 2 * _YEAR  # an endless repeat, after the calendar's last sign of life
_TRAILING_SPACE = re.compile(r"(?<=\S)[ \t]+(?=\n[^ \t])")  # but not where a line is folded
_MOST_EVENTS = 20_000
_MOST_DATES = 1200  # of one event
_MOST_OCCURRENCES = 200_000
_TIMING = ("DTSTART", "DTEND", "DURATION", "RRULE", "RDATE", "EXDATE", "RECURRENCE-ID", None)
_UNREADABLE = (ValueError, KeyError, TypeError, AttributeError, OverflowError)


def read_calendar(job: Job) -> Dataset:
    problems = Problems(job.file.name, "event")
    entries = _entries(job)
    series: dict[str, list[Any]] = defaultdict(list)
    numbers: dict[str, int] = {}
    for number, entry in enumerate(entries, 1):
        uid = str(entry.get("UID") or f"entry {number}")
        series[uid].append(entry)
        numbers.setdefault(uid, number)
    today = datetime.now(job.surroundings.timezone).date()
    edited = max(_days(entries, "DTSTAMP", "LAST-MODIFIED", "CREATED"), default=None)
    alive = max([edited or today, *_days(entries, "DTSTART")])
    records: list[Record] = []
    refused = occurrences = 0
    for uid, parts in series.items():
        number, name = numbers[uid], _text(parts[0], "SUMMARY")
        endless = any(map(_is_endless, parts))
        until = (min(alive, today) if endless else max(alive, today)) + _TRUSTED_FOR
        if endless and until < today:
            cause = f"repeats for ever, in a calendar untouched since {alive}, so it is not offered"
            problems.add(cause, number, name)
        try:
            dates = _occurrences(parts, min(alive, today) - _YEAR, until)
            found = list(_records(job, number, dates))
        except _UNREADABLE as error:
            problems.add(f"refused: {error}", number, name)
            found = []
        else:
            if not found:
                problems.add("refused: it is cancelled, private or has no dates left", number, name)
        refused += 0 if found else len(parts)
        for event in found:
            note_if_over(event.times, job, problems, number, name)
            occurrences += len(event.times)
        if occurrences > _MOST_OCCURRENCES:
            raise problems.error(f"over the limit of {_MOST_OCCURRENCES:,} dates")
        records += found
    source = job.source._replace(date=min(edited, today).isoformat()) if edited else job.source
    dataset = Dataset(source, records, read=len(entries), refused=refused)
    return replace(dataset, problems=tuple(problems.messages()))


def _entries(job: Job) -> list[Any]:
    text = job.text()
    if text.upper().count("BEGIN:") > 3 * _MOST_EVENTS:
        raise GuidepostError(f"{job.file} is over the limit of {_MOST_EVENTS:,} events.")
    try:
        calendars = icalendar.Calendar.from_ical(
            _TRAILING_SPACE.sub("", text.strip()).encode(), multiple=True
        )
        standard = map(x_wr_timezone.to_standard, calendars)
        entries = [entry for calendar in standard for entry in calendar.walk("VEVENT")]
    except (*_UNREADABLE, RecursionError) as error:
        raise GuidepostError(
            f"{job.file} is not a readable calendar: {str(error)[:120]}."
        ) from error
    if not entries:
        raise GuidepostError(f"{job.file} has no events in it, or is cut short.")
    return entries


def _days(entries: list[Any], *properties: str) -> Iterator[date]:
    for entry in entries:
        for name in properties:
            try:
                moment = entry[name].dt
                day = date(moment.year, moment.month, moment.day)
            except _UNREADABLE:
                continue
            if day.year < 2200:
                yield day


def _rules(entry: Any) -> list[Any]:
    rules = entry.get("RRULE", [])
    return rules if isinstance(rules, list) else [rules]


def _is_endless(entry: Any) -> bool:
    return any("UNTIL" not in rule and "COUNT" not in rule for rule in _rules(entry))


def _occurrences(parts: list[Any], since: date, until: date) -> list[Any]:
    calendar = icalendar.Calendar()
    for part in parts:
        if "DTSTART" not in part or any(name in _TIMING for name, _ in part.errors):
            raise ValueError("its dates cannot be read")
        for rule in _rules(part):
            if rule["FREQ"][0] in ("SECONDLY", "MINUTELY", "HOURLY") or "BYSECOND" in rule:
                raise ValueError("it repeats too often")
        calendar.add_component(part)
    if not any(map(_rules, parts)):
        since = min([since, *_days(parts, "DTSTART")]) - timedelta(days=1)
    dates = recurring_ical_events.of(calendar).between(since, until)
    return list(islice(dates, _MOST_DATES))


def _records(job: Job, number: int, occurrences: list[Any]) -> Iterator[Record]:
    """One for the series, and one for each date that has another name or place."""
    events: dict[tuple[str, str], Record] = {}
    for each in occurrences:
        hidden = _text(each, "CLASS").upper() in ("PRIVATE", "CONFIDENTIAL")
        if hidden or _text(each, "STATUS").upper() == "CANCELLED":
            continue
        name, venue = _text(each, "SUMMARY"), _text(each, "LOCATION")
        if not name or len(name) > LONGEST_NAME:
            raise ValueError("it has no name that can be used")
        if (name, venue) not in events:
            key = f"{job.source.name}:event-{number}-{len(events)}"
            events[name, venue] = _event(key, name, each)
        events[name, venue].times.append((_local(each.start, job), _local(each.end, job)))
    return (finish_event(event, venue) for (_, venue), event in events.items())


def _event(key: str, name: str, entry: Any) -> Record:
    spot = entry.get("GEO")
    point = Point(spot.latitude, spot.longitude) if isinstance(spot, icalendar.vGeo) else None
    event = Record(key, "event", name, point if point and is_on_earth(point) else None)
    event.add("category", *event_categories(name, list(map(str, entry.categories))))
    add_prose(event, _text(entry, "DESCRIPTION"))
    return event.add("website", _text(entry, "URL"))


def _text(entry: Any, name: str) -> str:
    return cleaned(str(entry.get(name, "")))


def _local(moment: date, job: Job) -> datetime:
    if not isinstance(moment, datetime):
        return datetime.combine(moment, time())
    zone = job.surroundings.timezone
    return moment.astimezone(zone).replace(tzinfo=None) if moment.tzinfo else moment
