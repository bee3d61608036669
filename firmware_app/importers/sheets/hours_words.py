"""Cuts typed hours into days, months, times and the words between them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from anyascii import anyascii
from babel.dates import get_day_names, get_month_names

from firmware_app.importers.reading import entries, word_table

HOLIDAY = 7  # an eighth day of the week
_DAY_SETS = {"daily": range(7), "weekdays": range(5), "weekend": (5, 6), "holiday": (HOLIDAY,)}
_TIME = (
    r"(?P<hour>\d{1,2})(?:(?P<mark> ?h ?|[:.]|)(?P<minute>\d\d)(?::00)?)?(?!\d)"
    r"(?: ?(?P<suffix>[ap]\.? ?m\b|[ap]\b(?! \w)|h\b|hs\b|uhr\b))?"
)


class Clock(NamedTuple):
    minutes: int  # as written, from midnight or noon
    half: str  # am, pm, 24 if it is plainly on the 24-hour clock, or empty


class Word(NamedTuple):
    sort: str  # days, month, time, to, closed, except, always, filler, stop
    numbers: tuple[int, ...] = ()
    clock: Clock = Clock(0, "")


def plain(text: str) -> str:
    return " ".join(anyascii(text).lower().split())


def readings(text: str) -> Iterator[list[Word]]:
    """The text in each language that knows all of its words."""
    text = plain(text)
    languages = list(word_table("hours"))
    for language in languages if any(map(str.isalpha, text)) else languages[:1]:
        if found := _scan(text, language):
            yield found


def weekday(text: str) -> int | None:
    """The day that the text names, if it is one word of some length."""
    found = (each[0].numbers for each in readings(text) if [w.sort for w in each] == ["days"])
    days = next(found, ()) if len(text) > 1 else ()
    return days[0] if len(days) == 1 and days[0] != HOLIDAY else None


@cache
def months() -> dict[str, int]:
    return {
        name: word.numbers[0]
        for language in word_table("hours")
        for name, word in _months(language).items()
    }


def bears_on_hours(remark: str) -> bool:
    return bool(_telling_words().search(plain(remark)))


@cache
def _telling_words() -> re.Pattern[str]:
    found: list[str] = []
    for language, table in word_table("hours").items():
        found += map(plain, entries(table["unsure"]))
        found += [
            text
            for text, word in _vocabulary(language).items()
            if word.sort in ("days", "month") and len(text) > 3 and len(word.numbers) < 7
        ]
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, found))})\b|\d ?[ap]m\b|\d:\d\d")


def _scan(text: str, language: str) -> list[Word] | None:
    found, position = [], 0
    while position < len(text):
        if not (piece := _pattern(language).match(text, position)):
            return None
        position = piece.end()
        if piece["word"]:
            found.append(_vocabulary(language)[piece["word"]])
        elif piece["hour"]:
            found.append(Word("time", clock=_clock(piece, language)))
        elif piece["sign"]:
            found.append(Word("stop" if piece["sign"] in ";|" else "to"))
    return [word for word in found if word.sort != "filler"]


def _clock(piece: re.Match[str], language: str) -> Clock:
    hour, minute, suffix = int(piece["hour"]), int(piece["minute"] or 0), piece["suffix"] or ""
    minutes = hour * 60 + minute if minute < 60 else -1
    if suffix[:1] in ("a", "p") and 0 < hour <= 12:
        return Clock(minutes, f"{suffix[0]}m")
    marked = suffix or "h" in (piece["mark"] or "") or language != "en"
    return Clock(minutes, "24" if marked or hour > 12 or piece["hour"][0] == "0" else "")


@cache
def _pattern(language: str) -> re.Pattern[str]:
    known = "|".join(map(re.escape, sorted(_vocabulary(language), key=len, reverse=True)))
    # "10-24 h" ends at midnight, where "24 h" alone is all day.
    word = rf"(?!(?<=-)24|(?<=- )24)(?P<word>{known})(?:(?<=')|(?![a-z]))"
    return re.compile(rf"{word}|{_TIME}|(?P<sign>-+|[~;|])|[ ,.:&+/()]")


@cache
def _vocabulary(language: str) -> dict[str, Word]:
    table = word_table("hours")[language]
    found = _months(language)
    for day, more in enumerate(table["days"]):
        names = (get_day_names(width, locale=language)[day] for width in ("wide", "abbreviated"))
        found |= {
            plain(name).rstrip("."): Word("days", (day,)) for name in (*names, *entries(more))
        }
    meanings = {sort: Word(sort) for sort in ("to", "closed", "except", "always", "filler")}
    meanings |= {name: Word("days", tuple(days)) for name, days in _DAY_SETS.items()}
    meanings["noon"] = Word("time", clock=Clock(12 * 60, "pm"))
    meanings["midnight"] = Word("time", clock=Clock(12 * 60, "am"))
    for name, word in meanings.items():
        found |= dict.fromkeys(map(plain, entries(table.get(name, ""))), word)
    return found


def _months(language: str) -> dict[str, Word]:
    return {
        spelling: Word("month", (month,))
        for width in ("wide", "abbreviated")
        for month, name in get_month_names(width, locale=language).items()
        for spelling in (plain(name).rstrip("."), *(["sept"] if month == 9 else []))
    }
