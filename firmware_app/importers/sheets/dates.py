"""Dates as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta, tzinfo
from typing import NamedTuple

from firmware_app.importers.reading import Problems
from firmware_app.importers.sheets.hours_words import months, plain, weekday

DAY_FIRST, MONTH_FIRST = "day-first", "month-first"

_ORDINAL = r"(?:st|nd|rd|th|er|o|\.)?"
_DAY, _YEAR, _MONTH = (
    rf"(?P<day>\d\d?){_ORDINAL}",
    r"(?P<year>\d{4}|\d\d)",
    r"(?P<month>[a-z]{3,})\.?",
)
_END = r"(?![\d:])"
_FORMS = [
    re.compile(form)
    for form in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)t?",
        r"^(?P<year>20\d\d)(?P<month>\d\d)(?P<day>\d\d)$",
        rf"(?<![\d:])(?P<day>\d\d?)(?P<mark>[-/.]) ?(?P<month>\d\d?)(?P=mark) ?{_YEAR}{_END}",
        rf"(?<![\d:]){_DAY}[ /-]?(?:de |of )?{_MONTH},?[ /-]?(?:de )?{_YEAR}{_END}",
        rf"{_MONTH} {_DAY},? {_YEAR}{_END}",
    )
]
# "5-7 March 2027" and "28 February to 3 March 2027" leave out what both ends share.
_SHORT_START = re.compile(
    rf"(?:[a-z]+ )?{_DAY}(?: ?(?P<month>[a-z]{{3,}}|\d\d?)\.?)? ?(?:-+|to|until|au|bis|al) ?"
)
_SERIAL_DAYS = range(36_526, 73_051)  # a spreadsheet's numbers for this century
_SERIAL_ZERO = datetime(1899, 12, 30)
_LONGEST = 120  # characters


class Dated(NamedTuple):
    first: date
    last: date | None  # if the cell gives a range
    time: str  # whatever else it says
    last_time: str = ""


def order_of(cells: Iterable[tuple[int, str]], stated: str, problems: Problems) -> str:
    """Whether 03/04/2027 is in April or in March, going by the file's other dates."""
    if stated:
        return stated
    shown: dict[str, tuple[int, str]] = {}
    doubtful = None
    for row, text in cells:
        day_first, month_first = (read_date(text, order) for order in (DAY_FIRST, MONTH_FIRST))
        if day_first and month_first and day_first != month_first:
            doubtful = doubtful or (row, text)
        elif day_first != month_first:
            shown.setdefault(DAY_FIRST if day_first else MONTH_FIRST, (row, text))
    if len(shown) == 1 or not (doubtful or shown):
        return next(iter(shown), DAY_FIRST)
    cause = "the day or the month may come first"
    raise problems.error(
        f"{cause}. Add --dates {DAY_FIRST} or --dates {MONTH_FIRST}",
        *(doubtful or shown[MONTH_FIRST]),
    )


def read_date(text: str, order: str = DAY_FIRST, zone: tzinfo | None = None) -> Dated | None:
    """None too if it names a weekday that the date does not fall on."""
    if moment := _machine_written(text, zone):
        return Dated(moment.date(), None, f"{moment:%H:%M}" if moment.hour or moment.minute else "")
    if not (found := _find(plain(text[:_LONGEST]), order)):
        return None
    before, day, after = found
    if second := _find(after, order):
        between, last, rest = second
        between = re.sub(r"(?:-+|\b(?:to|until|au|bis|al)\b)[a-z ,.]*$", "", between)
        return Dated(day, last, _trimmed(between), _trimmed(rest))
    if short := _SHORT_START.fullmatch(before):
        first = _date(day.year, short["month"] or str(day.month), short["day"])
        return Dated(first, day, _trimmed(after)) if first and first <= day else None
    named = [each for each in map(weekday, re.findall("[a-z]{3,}", before)) if each is not None]
    if any(map(str.isdigit, before)) or (named and day.weekday() not in named):
        return None
    return Dated(day, None, _trimmed(after))


def _machine_written(text: str, zone: tzinfo | None) -> datetime | None:
    if re.fullmatch(r"\d{5}([.,]\d+)?", text) and int(text[:5]) in _SERIAL_DAYS:
        return _SERIAL_ZERO + timedelta(minutes=round(float(text.replace(",", ".")) * 24 * 60))
    if not re.fullmatch(
        r"20\d\d-\d\d-\d\d(T[\d:.]+(Z|[+-][\d:]+)?| [\d:.]{8,}(Z|[+-][\d:]+)?)", text
    ):
        return None
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    return moment.astimezone(zone) if moment.tzinfo and zone else moment


def _find(text: str, order: str) -> tuple[str, date, str] | None:
    """The first date, and the text on either side of it."""
    matches = (found for form in _FORMS for found in form.finditer(text))
    named = (each for each in matches if each["month"].isdigit() or each["month"] in months())
    if not (found := min(named, key=lambda each: each.start(), default=None)):
        return None
    day, month, year = found["day"], found["month"], int(found["year"])
    if order == MONTH_FIRST and found.groupdict().get("mark") in ("/", "-"):
        day, month = month, day
    meant = _date(year + 2000 * (year < 100), month, day)
    return (text[: found.start()], meant, text[found.end() :]) if meant else None


def _date(year: int, month: str, day: str) -> date | None:
    try:
        found = date(year, months().get(month) or int(month), int(day))
    except ValueError:
        return None
    return found if 1900 < year < 2200 else None


def _trimmed(text: str) -> str:
    return re.sub(r"^(?:at|a las|alle|um|a|@) ", "", text.strip(" ,.-")).strip()
