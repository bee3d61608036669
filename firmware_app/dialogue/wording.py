"""A language's reply wording, and how it writes names, numbers, times and lists."""

import tomllib
from collections.abc import Iterable, Mapping
from datetime import date, datetime
from pathlib import Path
from typing import Any

from firmware_app.language.terms import Terms
from firmware_app.messages import Entity

_COMPASS_POINTS = 8
_UNMISTAKABLE_DAYS = 330  # further off, a date needs its year


class Wording:
    def __init__(self, folder: Path, terms: Terms) -> None:
        self.terms = terms
        self._tables: dict[str, Any] = {}
        for path in sorted((folder / "replies").glob("*.toml")):
            self._tables |= tomllib.loads(path.read_text(encoding="utf-8"))

    def table(self, name: str) -> Mapping[str, Any]:
        table: Mapping[str, Any] = self._tables.get(name, {})
        return table

    def say(self, key: str, /, **parts: object) -> str:
        """The text at `table.entry`, filled in."""
        table, _, entry = key.partition(".")
        text: str = self._tables[table][entry]
        return text.format(**parts)

    def listed(self, items: Iterable[str], conjunction: str = "and") -> str:
        *first, last = [*items] or [""]
        return (
            self.say(f"lists.{conjunction}", first=", ".join(first), last=last) if first else last
        )

    def the(self, entity: Entity) -> str:
        """A name as it stands in a sentence: "the Nile", but "Peru"."""
        rule, words = self.table("definite"), entity.name.split()
        takes_article = entity.kind in rule["kinds"] or (
            entity.kind in rule["kinds_by_word"] and not set(words).isdisjoint(rule["words"])
        )
        has_one = bool(words) and words[0] in rule["unless_first"]
        return (
            self.say("definite.name", name=entity.name)
            if takes_article and not has_one
            else entity.name
        )

    def term(self, stored: str) -> str:
        """A value that the map keeps in lower case, as it is written: "Chinese", "ice cream"."""
        return self.terms.written(stored.replace("_", " "))

    def a(self, noun: str) -> str:
        rule = self.table("indefinite")
        vowel = noun.lower().startswith(tuple(rule["vowels"])) and not noun.lower().startswith(
            tuple(rule["except"])
        )
        return self.say("indefinite.before_vowel" if vowel else "indefinite.otherwise", noun=noun)

    def number(self, value: float, figures: int | None = None) -> str:
        """In full, or rounded to so many significant figures."""
        if figures:
            value = float(f"{value:.{figures}g}")
        size = abs(value)
        decimals = 0 if size >= 100 or size == round(size) else 1 if size >= 1 else 2
        marks = self.table("numbers")
        text = f"{value:,.{decimals}f}"
        return text.translate({ord(","): marks["thousands"], ord("."): marks["decimal"]})

    def quantity(
        self, value: float, unit: str, asked: str | None = None, figures: int | None = None
    ) -> str:
        """A stored quantity, in the unit asked for if that measures the same thing."""
        for scale in self.table("scales").get(unit, ()):
            if scale.get("asked", asked) == asked and abs(value) >= scale.get("from", 0):
                amount = self.number(value / scale["size"], scale.get("figures", figures))
                return str(scale["as"]).format(amount)
        return self.number(value)

    def time(self, moment: datetime) -> str:
        return self.say("calendar.time", hour=moment.hour, minute=moment.minute)

    def weekday(self, day: date) -> str:
        return self.terms.word("weekday", str(day.weekday()))

    def day(self, day: date, today: date | None) -> str:
        """ "Today", "on Friday" or "on 12 July". With no `today`, the clock is in doubt."""
        ahead = (day - today).days if today else None
        if ahead in (0, 1):
            return self.say("calendar.tomorrow" if ahead else "calendar.today")
        if ahead is None or 0 < ahead < 7:
            return self.say("calendar.on_weekday", weekday=self.weekday(day))
        month = self.terms.word("month", str(day.month))
        form = "calendar.on_date" if abs(ahead) < _UNMISTAKABLE_DAYS else "calendar.on_far_date"
        return self.say(form, weekday=self.weekday(day), day=day.day, month=month, year=day.year)

    def direction(self, bearing: float) -> str:
        points: list[str] = self.table("routes")["compass"]
        return points[round(bearing / 360 * _COMPASS_POINTS) % _COMPASS_POINTS]


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentences(*texts: str) -> str:
    """Joins what is there into prose."""
    return " ".join(
        capitalised(text) + ("" if text.endswith((".", "?", "!")) else ".")
        for text in texts
        if text
    )
