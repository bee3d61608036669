"""Reads "tomorrow at seven in the evening" as a time."""

import re
from calendar import monthrange
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import count

from firmware_app.language.terms import Term
from firmware_app.messages import When
from firmware_app.understanding.words.utterance import Mark, Mention, Sort, Utterance

UNDATED = "undated"  # the group of times that cannot be put on the calendar
_PLAIN = (
    "now",
    "weekday",
    "days_ahead",
    "days",
    "daypart",
    "clock",
    "delay",
    "feast",
    "coming",
    "days_on",
    UNDATED,
)
_LATEST_EVENING_HOUR = 7  # a bare "at six" is in the evening, a bare "at nine" in the morning
_SMALL_HOURS_END = 6
_DAY = timedelta(days=1)
_MOST_DAYS = 31
_NTH = re.compile(r"\d+(st|nd|rd|th)")


def time_mentions(utterance: Utterance) -> list[Mention]:
    """Each part of a time, as a mention with one term."""
    parts = [*_delays(utterance), *_clocks(utterance), *_dates(utterance)]
    parts += [*_short_weekdays(utterance), *_days_of_this_month(utterance)]
    parts += utterance.marks(*_PLAIN)
    following = {mark.end for mark in utterance.marks("next")}
    return [
        Mention(start - 1, end, Sort.WHEN, terms=(term, Term("next", "next", "")))
        if start in following
        else Mention(start, end, Sort.WHEN, terms=(term,))
        for start, end, term in parts
    ]


def read_time(mentions: list[Mention], now: datetime, earlier: When | None = None) -> When | None:
    """The time that the mentions name. One with no day falls on the day spoken of earlier."""
    parts = {term.group: term.value for mention in mentions for term in mention.terms}
    if not parts:
        return None
    weekdays = [int(t.value) for each in mentions for t in each.terms if t.group == "weekday"]
    if len(weekdays) == 2 and weekdays[0] != weekdays[1]:  # "Monday to Friday", "Sunday or Monday"
        del parts["weekday"]
        parts["days"] = f"{weekdays[0]}-{weekdays[0] + (weekdays[1] - weekdays[0]) % 7}"
    if "delay" in parts or ("now" in parts and not parts.keys() - {"now", "daypart", "days_ahead"}):
        moment = now + timedelta(minutes=int(parts.get("delay", 0)))
        return When(moment, moment)
    named_days = _days(parts, now.date())
    usual_day = earlier.start.date() if earlier else now.date()
    first, length = named_days or (usual_day + int(parts.get("days_on", 0)) * _DAY, 1)
    relative = bool(parts.keys() & {"days_ahead", "coming", "day_of_month"}) or (
        not named_days and (not earlier or earlier.relative)
    )
    midnight = datetime.combine(first, time(), now.tzinfo)
    if "clock" in parts or "hour" in parts:
        moment = _moment(parts, midnight, now, day_named=bool(named_days))
        return When(moment, moment, relative)
    if "daypart" in parts:
        since, until = (midnight + timedelta(hours=hour) for hour in _pair(parts["daypart"]))
        return When(max(since, now) if since < now < until else since, until, relative)
    return When(midnight, midnight + length * _DAY, relative)


def _days(parts: dict[str, str], today: date) -> tuple[date, int] | None:
    """The first day named, and how many."""
    if day := parts.get("feast") or parts.get("date"):
        month, number = _pair(day)
        year = today.year + ((month, number) < (today.month, today.day))
        return date(year, month, min(number, monthrange(year, month)[1])), 1
    if "day_of_month" in parts:
        coming = (today + ahead * _DAY for ahead in count())
        return next(day for day in coming if day.day == int(parts["day_of_month"])), 1
    if "coming" in parts:
        return today, int(parts["coming"])
    start = today
    if "month" in parts and int(parts["month"]) != today.month:
        month = int(parts["month"])
        start = date(today.year + (month < today.month), month, 8)  # a week with no first-of feast
    if "weekday" in parts:
        ahead = (int(parts["weekday"]) - start.weekday()) % 7
        return start + (ahead or 7 * ("next" in parts)) * _DAY, 1
    if "days_ahead" in parts:
        return today + int(parts["days_ahead"]) * _DAY, 1
    if "days" in parts:
        first, last = _pair(parts["days"])
        ahead = first - start.weekday() + 7 * ("next" in parts or start.weekday() > last)
        return start + max(ahead, 0) * _DAY, last - first + 1 + min(ahead, 0)
    return (start, 7) if "month" in parts else None


def _moment(parts: dict[str, str], midnight: datetime, now: datetime, day_named: bool) -> datetime:
    """`clock` is in hours of the day; `hour` is on a twelve-hour dial and needs placing."""
    hours = float(parts.get("clock") or parts["hour"])
    since = _pair(parts["daypart"])[0] if "daypart" in parts else None
    if "clock" not in parts:
        if since is None:
            passed = midnight + timedelta(hours=hours) < now
            hours += 12 * (hours < _LATEST_EVENING_HOUR + 1 or (passed and not day_named))
        elif since >= 12:
            hours += 12 * (hours >= _SMALL_HOURS_END or since < 18)
    overnight = since is not None and since >= 18 and hours < _SMALL_HOURS_END
    moment = midnight + timedelta(hours=hours + 24 * overnight)
    gone = moment < now and hours < _SMALL_HOURS_END and not day_named
    return moment + _DAY * gone


def _clocks(utterance: Utterance) -> Iterator[Mark]:
    numbers = {mark.start: mark for mark in utterance.marks("number")}
    leads = {mark.end: mark for mark in utterance.marks("at")}
    offsets = {mark.end: mark for mark in utterance.marks("minutes")}
    meridiems = {mark.start: mark for mark in utterance.marks("meridiem")}
    measured = {mark.start for mark in utterance.marks("unit", "duration", "month", "category")}
    measured |= {mark.start for mark in utterance.words("star")}
    for start, end, term in numbers.values():
        hour, minutes = int(term.value), 0
        second = numbers.get(end)
        if (
            second
            and len(second.term.value) == 2
            and int(second.term.value) < 60
            and not utterance.tokens[end].after_pause
        ):
            minutes, end = int(second.term.value), second.end
        with_minutes = end > numbers[start].end
        if offset := offsets.get(start):
            minutes, start = int(offset.term.value), offset.start
        lead, meridiem = leads.get(start), meridiems.get(end)
        if hour > 24 or end in measured or not (lead or meridiem or offset or with_minutes):
            continue
        half = meridiem.term.value if meridiem else "either"
        settled = half != "either" or hour > 12 or term.text.startswith("0")
        if hour <= 12 and (half != "either" or not settled):
            hour = hour % 12 + 12 * (half == "pm")
        minutes += int(lead.term.value) if lead else 0
        value = Term("clock" if settled else "hour", str(hour + minutes / 60), "")
        yield Mark(start, meridiem.end if meridiem else end, value)


def _delays(utterance: Utterance) -> Iterator[Mark]:
    durations = {mark.start: mark for mark in utterance.marks("duration")}
    for number in utterance.marks("number"):
        if (duration := durations.get(number.end)) and utterance.led_by(number, "in"):
            minutes = int(number.term.value) * int(duration.term.value)
            if minutes < 7 * 24 * 60:
                yield Mark(number.start, duration.end, Term("delay", str(minutes), ""))
        in_days = utterance.part(number.end, number.end + 1).says("days")
        if in_days and utterance.led_by(number, "in") and int(number.term.value) <= _MOST_DAYS:
            yield Mark(number.start, number.end + 1, Term("days_ahead", number.term.value, ""))


def _short_weekdays(utterance: Utterance) -> Iterator[Mark]:
    """ "Open Sat", but not "I sat in the sun"."""
    leads = {mark.end for mark in utterance.words("before_a_day", "open", "closed")}
    for start, end, term in utterance.marks("short_weekday"):
        if start in leads:
            yield Mark(start, end, Term("weekday", term.value, term.text))


def _days_of_this_month(utterance: Utterance) -> Iterator[Mark]:
    """ "On the 15th", but not "on the 2nd floor"."""
    last = len(utterance.tokens) - 1
    for index, token in enumerate(utterance.tokens):
        ends = index == last or utterance.tokens[index + 1].after_pause
        if ends and _NTH.fullmatch(token.word) and (day := _day_of_month(utterance, index)):
            mark = Mark(index, index + 1, Term("day_of_month", str(day), ""))
            if utterance.led_by(mark, "in") and utterance.led_by(mark, "the"):
                yield mark


def _dates(utterance: Utterance) -> Iterator[Mark]:
    for month in utterance.marks("month"):
        for index in (month.end, month.start - 1, month.start - 2):
            day = _day_of_month(utterance, index)
            if day and (index != month.start - 2 or utterance.led_by(month, "of")):
                value = Term("date", f"{month.term.value}-{day}", "")
                yield Mark(min(index, month.start), max(index + 1, month.end), value)
                break
        else:
            if utterance.led_by(month, "in"):  # else "may" is a verb
                yield month


def _day_of_month(utterance: Utterance, index: int) -> int | None:
    if not 0 <= index < len(utterance.tokens):
        return None
    digits = utterance.tokens[index].word.rstrip("dhnrst")
    day = digits if digits.isdigit() else utterance.part(index, index + 1).value("ordinal")
    return int(day) if day and 1 <= int(day) <= 31 else None


def _pair(value: str) -> tuple[int, int]:
    first, second = value.split("-")
    return int(first), int(second)
