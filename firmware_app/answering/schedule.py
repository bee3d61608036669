"""Opening hours in OpenStreetMap's notation, as spans of time."""

import re
from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from opening_hours import OpeningHours, ParserError, State, UnknownCountryError

from firmware_app.messages import Point, Site
from firmware_app.messages.findings import Day, Span

DAY = timedelta(days=1)
# The library reads "by appointment" as always open, and "18:00+" as closing at midnight.
_VAGUE = re.compile(r'^\s*"|\d\s*\+|unknown')
# It also reads "Tu, Fr 10:00-18:00" as two rules, the first of them open all Tuesday.
_SPACED_DAYS = re.compile(r"(?<=Mo|Tu|We|Th|Fr|Sa|Su|PH)\s*,\s+(?=Mo|Tu|We|Th|Fr|Sa|Su|PH)")


class Schedule:
    def __init__(self, hours: OpeningHours, zone: ZoneInfo) -> None:
        self._hours, self._zone = hours, zone

    def spans(self, start: datetime, end: datetime) -> list[Span]:
        """Each stretch of opening that reaches into the period, with its true start and end."""
        spans: list[Span] = []
        for opens, closes, state, _ in self._hours.intervals(start - 2 * DAY, end + 2 * DAY):
            if state != State.OPEN:
                continue
            if spans and spans[-1].closes == opens:
                opens = spans.pop().opens
            spans.append(Span(opens, closes))
        return [span for span in spans if span.closes > start and span.opens <= end]

    def days(self, first: date, count: int) -> tuple[Day, ...]:
        start = datetime.combine(first, time(), self._zone)
        spans = self.spans(start, start + count * DAY)
        midnights = (start + number * DAY for number in range(count))
        return tuple(Day(each.date(), tuple(_on_day(spans, each))) for each in midnights)

    def next_span(self, after: datetime) -> Span | None:
        for opens, _, state, _ in self._hours.intervals(after, after + 366 * DAY):
            if state == State.OPEN:
                return self.spans(opens, opens)[-1]
        return None


def read_schedule(written: str, site: Site, *, holidays: bool = True) -> Schedule | None:
    """None if the hours cannot be relied on to mean what the library would make of them."""
    hours = _parsed(written, site.timezone, site.point, site.country_code if holidays else None)
    return Schedule(hours, site.timezone) if hours else None


@cache
def _parsed(written: str, zone: ZoneInfo, point: Point, country: str | None) -> OpeningHours | None:
    if _VAGUE.search(written):
        return None
    try:
        rules = _SPACED_DAYS.sub(",", written)
        return OpeningHours(rules, zone, country, point, auto_country=False, auto_timezone=False)
    except UnknownCountryError:  # its holidays get the general warning instead
        return _parsed(written, zone, point, None)
    except ParserError:
        return None


def _on_day(spans: list[Span], midnight: datetime) -> list[Span]:
    """Last night's late hours belong to last night. Days open throughout are cut at midnight."""
    end = midnight + DAY
    return [
        Span(max(span.opens, midnight), span.closes if span.closes < end + DAY / 2 else end)
        for span in spans
        if span.opens < end and (span.opens >= midnight or span.closes > midnight + DAY / 2)
    ]
