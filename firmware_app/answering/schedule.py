"""Opening hours in OpenStreetMap's notation, as spans of time."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import cache

from opening_hours import (  # type: ignore[attr-defined]  # its stubs omit the errors
    OpeningHours,
    ParserError,
    State,
    UnknownCountryError,
)

from firmware_app.messages import Site
from firmware_app.messages.findings import Day, Span

DAY = timedelta(days=1)
# The library reads "by appointment" as always open, and "18:00+" as closing at midnight.
_VAGUE = re.compile(r'^\s*"|\d\s*\+|unknown')
# It reads "Tu, Fr 10:00-18:00" as two rules, the first of them open all Tuesday.
_SPACED_DAYS = re.compile(r"(?<=Mo|Tu|We|Th|Fr|Sa|Su|PH)\s*,\s+(?=Mo|Tu|We|Th|Fr|Sa|Su|PH)")
# And a fallback that is only a remark, as open at all other times.
_REMARK_OTHERWISE = re.compile(r'\s*\|\|\s*"[^"]*"')
_TIME = r"(\d?\d:\d\d|sunrise|sunset|dawn|dusk)"
_RANGE = re.compile(rf"{_TIME}\s*-\s*{_TIME}")
_NO_SMALL_HOURS = time(23, 59)


class Schedule:
    """The library lets Sunday's rule cut Saturday night off at midnight, where mappers mean it to
    run on. So the hours before midnight and those after it are read apart, and then joined.
    """

    def __init__(self, rules: str, site: Site, country: str | None) -> None:
        self._zone = site.timezone
        self._days, self._nights = (
            OpeningHours(_RANGE.sub(part, rules), site.timezone, country, site.point, False, False)
            for part in (_until_midnight, _after_midnight)
        )

    def spans(self, start: datetime, end: datetime) -> list[Span]:
        """Each stretch of opening that reaches into the period, with its true start and end."""
        since, until = start - 2 * DAY, end + 2 * DAY
        nights = (
            Span(datetime.combine(closes.date(), time(), self._zone) + DAY, closes + DAY)
            for _, closes in _open(self._nights, since, until)
            if time() < closes.time() < _NO_SMALL_HOURS and closes < until
        )
        spans: list[Span] = []
        for span in sorted([*_open(self._days, since, until), *nights]):
            if spans and span.opens <= spans[-1].closes:
                spans[-1] = Span(spans[-1].opens, max(spans[-1].closes, span.closes))
            else:
                spans.append(span)
        return [span for span in spans if span.closes > start and span.opens <= end]

    def is_open(self, moment: datetime) -> bool:
        return bool(self.spans(moment, moment))

    def days(self, first: date, count: int) -> tuple[Day, ...]:
        start = datetime.combine(first, time(), self._zone)
        spans = self.spans(start, start + count * DAY)
        midnights = (start + number * DAY for number in range(count))
        return tuple(Day(each.date(), tuple(_on_day(spans, each))) for each in midnights)

    def next_span(self, after: datetime) -> Span | None:
        first = next(_open(self._days, after, after + 366 * DAY), None)
        return max(self.spans(first.opens, first.opens), default=None) if first else None


@cache
def read_schedule(written: str, site: Site, *, holidays: bool = True) -> Schedule | None:
    """None if the hours cannot be relied on to mean what the library would make of them."""
    if _VAGUE.search(written):
        return None
    rules = _SPACED_DAYS.sub(",", _REMARK_OTHERWISE.sub("", written))
    try:
        return Schedule(rules, site, site.country_code if holidays else None)
    except UnknownCountryError:  # its holidays get the general warning instead
        return read_schedule(written, site, holidays=False)
    except ParserError:
        return None


def _open(hours: OpeningHours, start: datetime, end: datetime) -> Iterator[Span]:
    return (Span(*each[:2]) for each in hours.intervals(start, end) if each[2] == State.OPEN)


def _small_hours(times: re.Match[str]) -> str | None:
    """When a range ends, if that is after midnight."""
    opens, closes = (each.zfill(5) if ":" in each else each for each in times.groups())
    if not closes[0].isdigit() or closes in ("00:00", "24:00"):
        return None
    if closes > "24:00":
        return f"{int(closes[:2]) - 24:02}{closes[2:]}"
    overnight = (
        closes <= opens if opens[0].isdigit() else opens in ("sunset", "dusk") and closes < "12"
    )
    return closes if overnight else None


def _until_midnight(times: re.Match[str]) -> str:
    return f"{times[1]}-24:00" if _small_hours(times) else times[0]


def _after_midnight(times: re.Match[str]) -> str:
    """A range with no such hours must stay, so that its rule still overrides those before it."""
    closes = _small_hours(times)
    return f"00:00-{closes}" if closes else f"23:58-{_NO_SMALL_HOURS:%H:%M}"


def _on_day(spans: list[Span], midnight: datetime) -> list[Span]:
    """Last night's late hours belong to last night. Days open throughout are cut at midnight."""
    end = midnight + DAY
    return [
        Span(max(span.opens, midnight), span.closes if span.closes < end + DAY / 2 else end)
        for span in spans
        if span.opens < end and (span.opens >= midnight or span.closes > midnight + DAY / 2)
    ]
