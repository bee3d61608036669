"""Opening hours as people type them, in OpenStreetMap's notation.

Every word must be accounted for. Hours that are not are kept in quotation marks, which is that
notation's way to say "show this, and do not work anything out from it".
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby

from opening_hours import validate

from firmware_app.importers.sheets.hours_words import (
    HOLIDAY,
    Clock,
    Word,
    bears_on_hours,
    readings,
)

Range = tuple[int, int]  # minutes from midnight; it may end on the next day

_DAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su", "PH")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_HOUR, _NOON, _DAY = 60, 12 * 60, 24 * 60
_EDGE = r"(?:\d\d:\d\d|sunrise|sunset|dawn|dusk)"
_SELECTOR = rf"(?:{'|'.join((*_DAYS, *_MONTHS))}|SH|easter|week)\b|[\d\[\], :-]"
_RULE = rf"(?:{_SELECTOR})*?(?:{_EDGE}-{_EDGE}|off|closed|24/7)"
_IN_NOTATION = re.compile(rf"(?>{_RULE}[;, ]*)+")
_LONGEST = 600  # characters


class _UnclearError(Exception):
    pass


@dataclass
class _Group:
    """Days, times or months that stand together."""

    sort: str
    numbers: list[int] = field(default_factory=list)
    ranges: list[Range] = field(default_factory=list)  # none if closed


@lru_cache(maxsize=4096)
def notation(text: str) -> str | None:
    """None if the text does not say plainly when the place is open."""
    if len(text) > _LONGEST:
        return None
    if _IN_NOTATION.fullmatch(text) and _is_valid(text):
        return text.replace("closed", "off")
    for words in readings(text):
        try:
            return _written(_seasons(list(_groups(words))))
        except _UnclearError:
            continue
    return None


def hours_with(text: str, remark: str = "") -> str:
    """In notation, or else quoted. A remark such as "weekends only" is part of the hours."""
    if not (remark and bears_on_hours(remark)):
        return notation(text) or _quoted(text)
    together = notation(f"{text}; {remark}") if notation(text) else None
    return together or _quoted(f"{text} ({remark})")


def is_as_written(hours: str) -> bool:
    return hours.startswith('"')


def day_numbers(text: str) -> list[int]:
    """Of "every Saturday" or "Mon-Fri"; none if it says anything else."""
    for words in readings(text):
        try:
            groups = list(_groups(words))
        except _UnclearError:
            continue
        if all(group.sort == "days" for group in groups):
            return [day for group in groups for day in group.numbers]
    return []


def time_range(text: str) -> tuple[int, int | None] | None:
    """An event's "7.30pm" or "19-21 Uhr", in minutes. A bare "7:30" may be morning or evening."""
    for words in readings(text):
        sorts = [word.sort for word in words]
        try:
            if sorts == ["time", "to", "time"]:
                return _range(words[0].clock, words[2].clock, 0)
            if sorts == ["time"] and (words[0].clock.half or words[0].clock.minutes >= 8 * _HOUR):
                return _minutes(words[0].clock), None
        except _UnclearError:
            continue
    return None


def _is_valid(text: str) -> bool:
    """ "9:00-5:00" is valid too, but is not meant to run through the night."""
    return not re.search(r"(?<!\d)\d:", text) and validate(text)


def _quoted(text: str) -> str:
    return '"{}"'.format(text.strip('"').replace('"', "'"))


def _groups(words: list[Word]) -> Iterator[_Group]:
    group, position = _Group("stop"), 0
    while position < len(words):
        first, *rest = words[position : position + 3]
        spanning = [word.sort for word in rest] == ["to", first.sort]
        last = rest[1] if spanning else first
        position += 3 if spanning else 1
        sort = "time" if first.sort == "always" else first.sort
        if sort == "to" or (first.sort == "time" and not spanning):
            raise _UnclearError
        if sort != group.sort or (sort == "days" and len(group.numbers) >= 7):
            if group.sort != "stop":
                yield group
            group = _Group(sort)
        if first.sort == "always":
            group.ranges.append((0, _DAY))
        elif sort == "time":
            after = group.ranges[-1][1] if group.ranges else 0
            group.ranges.append(_range(first.clock, last.clock, after))
        elif sort in ("days", "month"):
            group.numbers += _run(first, last) if spanning else first.numbers
    if group.sort != "stop":
        yield group


def _run(first: Word, last: Word) -> list[int]:
    """From one day or month to another, round the end of the week or year if need be."""
    if len(first.numbers) > 1 or len(last.numbers) > 1:
        raise _UnclearError
    cycle = list(range(7) if first.sort == "days" else range(1, 13))
    if first.numbers[0] not in cycle or last.numbers[0] not in cycle:
        raise _UnclearError
    turned = (cycle * 2)[cycle.index(first.numbers[0]) :]
    return turned[: turned.index(last.numbers[0]) + 1]


def _minutes(clock: Clock) -> int:
    if not 0 <= clock.minutes <= _DAY:
        raise _UnclearError
    if clock.half in ("am", "pm"):
        return clock.minutes % _NOON + _NOON * (clock.half == "pm")
    return clock.minutes


def _range(start: Clock, end: Clock, after: int) -> Range:
    """A time with no am or pm is the one that makes the shorter day."""
    opens, closes = _minutes(start), _minutes(end)
    if not start.half and end.half in ("am", "pm"):
        opens = (closes - ((closes - opens) % _NOON or _NOON)) % _DAY
        if closes < 6 * _HOUR and opens >= 19 * _HOUR:  # "10-2am": morning or evening?
            raise _UnclearError
    elif not start.half and not end.half:
        if opens < after or opens < 5 * _HOUR:
            opens += _NOON
        elif opens < 8 * _HOUR and opens < closes < _NOON and not after:  # "6-10"
            raise _UnclearError
    if not end.half and (start.half != "24" or opens < _NOON):
        closes = opens + ((closes - opens) % _NOON or _NOON)
    elif not end.half and closes == _NOON and opens > _NOON:
        closes = _DAY
    if opens >= _DAY or opens < after or (opens == closes and opens):
        raise _UnclearError
    return opens, closes if closes > opens else closes + _DAY


def _seasons(groups: list[_Group]) -> list[tuple[list[int], dict[int, list[Range]]]]:
    """Months and the week that holds in them. They head their hours, or all follow them."""
    if not groups:
        raise _UnclearError
    parts = [list(run) for _, run in groupby(groups, key=lambda group: group.sort == "month")]
    if len(parts) == 1:
        return [([], _week(groups))]
    if len(parts) % 2:
        raise _UnclearError
    if groups[0].sort != "month":
        parts = [parts[index ^ 1] for index in range(len(parts))]
    return [
        ([month for group in months for month in group.numbers], _week(hours))
        for months, hours in zip(parts[::2], parts[1::2], strict=True)
    ]


def _week(groups: list[_Group]) -> dict[int, list[Range]]:
    week: dict[int, list[Range]] = {}
    for days, ranges in _pairs(groups):
        for day in days:
            known = week.get(day, [])
            # "Daily 9-5, Thu 9-8" replaces Thursday's hours, and "Thu 6pm-8pm" adds to them.
            adds = known and ranges and ranges[0][0] >= known[-1][1]
            week[day] = [*known, *ranges] if adds else ranges
    if not any(week.values()) and len(week) < 7:  # "closed on Mondays" does not say when it opens
        raise _UnclearError
    return week


def _pairs(groups: list[_Group]) -> Iterator[tuple[list[int], list[Range]]]:
    first = True
    while groups:
        match groups:
            case [
                _Group("days", days),
                _Group("except"),
                _Group("days", off),
                _Group("time", _, ranges),
                *groups,
            ]:
                yield [day for day in days if day not in off], ranges
            case [_Group("days", days), _Group("time" | "closed", _, ranges), *groups]:
                yield days, ranges
            case [_Group("time", _, ranges), _Group("days", off), _Group("closed")] if (
                first and len(off) < 7
            ):
                yield [day for day in range(7) if day not in off], ranges
                groups = []
            case [_Group("time" | "closed" | "except", _, ranges), _Group("days", days), *groups]:
                yield days, ranges
            case [_Group("time" | "closed", _, ranges), *groups] if first:
                yield list(range(7)), ranges
            case _:
                raise _UnclearError
        first = False


def _written(seasons: list[tuple[list[int], dict[int, list[Range]]]]) -> str:
    rules = []
    for months, week in seasons:
        alike: dict[str, list[int]] = {}
        for day in sorted(week.keys() - {HOLIDAY}):
            if week[day]:
                alike.setdefault(_times(week[day]), []).append(day)
        season = _spans([month - 1 for month in months], _MONTHS)
        parts = [("" if len(days) == 7 else _spans(days, _DAYS), t) for t, days in alike.items()]
        if HOLIDAY in week:
            parts.append((_DAYS[HOLIDAY], _times(week[HOLIDAY])))
        rules += [" ".join(filter(None, (season, *part))) for part in parts or [("", "off")]]
    return "24/7" if rules == ["00:00-24:00"] else "; ".join(rules)


def _spans(numbers: list[int], names: tuple[str, ...]) -> str:
    ordered = enumerate(sorted(set(numbers)))
    runs = ([names[n] for _, n in run] for _, run in groupby(ordered, key=lambda p: p[1] - p[0]))
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else run[0] for run in runs)


def _times(ranges: list[Range]) -> str:
    def clock(minutes: int) -> str:
        return "{:02}:{:02}".format(*divmod(minutes - _DAY * (minutes > _DAY), _HOUR))

    return ",".join(f"{clock(opens)}-{clock(closes)}" for opens, closes in ranges) or "off"
