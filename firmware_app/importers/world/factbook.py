"""Reading a profile of the CIA World Factbook, whose values are prose with HTML in it."""

import json
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from firmware_app.importers.documents.blocks import is_ended
from firmware_app.importers.reading import entries, word_table
from firmware_app.knowledge.records import SHORT_TEXT, Prose, Source
from firmware_app.messages.places import Point

FACTBOOK = Source("world/factbook", "CIA World Factbook", "2026")

_NUMBER = re.compile(r"(-?\d[\d,]*(?:\.\d+)?)( million)?")
_COORDINATES = re.compile(r"(\d+) (\d+)(?: \d+)? ([NS]),? (\d+) (\d+)(?: \d+)? ([EW])")
_PART_LABEL = re.compile(r"^(?:description|metropolitan France): *")
_CAPITALS = re.compile(r"\b[A-ZÀ-Þ]{3,}\b")
_ROMAN = re.compile("[IVX]+")


class Profile:
    """One country's page. Whatever it lacks reads as empty."""

    def __init__(self, path: Path | None) -> None:
        self._page = json.loads(path.read_bytes()) if path else {}

    def paragraphs(self, *headings: str) -> list[str]:
        section: Any = self._page
        for heading in headings:
            section = {key.strip(): value for key, value in section.items()}.get(heading, {})
        parts = re.split(r"<br ?/?>|</p>", section.get("text", ""))
        plain = (" ".join(LexborHTMLParser(part).text().split()) for part in parts)
        return [text for part in plain if (text := _PART_LABEL.sub("", part))]

    def text(self, *headings: str) -> str:
        """The first paragraph; later ones are notes, or describe outlying parts."""
        return next(iter(self.paragraphs(*headings)), "")

    def number(self, *headings: str) -> float | None:
        found = _NUMBER.match(self.text(*headings))
        return float(found[1].replace(",", "")) * (1e6 if found[2] else 1) if found else None

    def year(self, *headings: str) -> str:
        found = re.search(r"\((\d{4})\b", self.text(*headings))
        return found[1] if found else ""

    def point(self) -> Point | None:
        found = _COORDINATES.search(self.text("Geography", "Geographic coordinates"))
        if not found:
            return None
        return Point(_degrees(*found.groups()[:3]), _degrees(*found.groups()[3:]))

    def neighbours(self) -> list[str]:
        """Names, the longest border first."""
        borders = without_asides(self.text("Geography", "Land boundaries", "border countries"))
        found = re.findall(r"([A-Z][^;\d]*?) ([\d,.]+)(?: km)?", borders)
        return [name for name, _ in sorted(found, key=lambda each: -_leading_number(each[1]))]

    def passages(self) -> Iterator[Prose]:
        for part in word_table("factbook")["prose"]:
            whole = _with_surnames("\n".join(self.paragraphs(*part["path"])))
            for at, paragraph in enumerate(whole.splitlines()):
                opening = "" if at else part.get("opening", "")
                yield Prose(_as_a_sentence(paragraph, opening), part["heading"], FACTBOOK.name)


def without_asides(text: str) -> str:
    while (shorter := re.sub(r" ?\([^()]*\)", "", text)) != text:
        text = shorter
    return text


def shortened(text: str) -> str:
    """As many whole clauses as fit the screen, starting with a capital."""
    text = re.split(r";? note ?[-:]", text)[0]
    text = _leading_parts(text, ";")
    if len(text) > SHORT_TEXT:
        text = _leading_parts(without_asides(text), ",")
    text = textwrap.shorten(text, SHORT_TEXT, placeholder="…")
    return text[:1].upper() + text[1:]


def _leading_parts(text: str, separator: str) -> str:
    parts = re.split(rf"{separator} (?![^(]*\))", text)  # but not inside brackets
    while len(parts) > 1 and len(f"{separator} ".join(parts)) > SHORT_TEXT:
        parts.pop()
    return f"{separator} ".join(parts)


def _as_a_sentence(text: str, opening: str) -> str:
    text = re.sub(r" \([cnm]\)|^note(?: \d)? ?[-:] *", "", text)  # (c) is a heritage site's class
    text = f"{opening} {text}".strip().replace(" -- ", " \u2013 ")
    text = re.sub(r"^(?:the )?name\b", "The name", text)
    return text[:1].upper() + text[1:] + "." * (not is_ended(text))


def _with_surnames(text: str) -> str:
    """The Factbook writes them in capitals, beside a given name or a title."""

    def mended(found: re.Match[str]) -> str:
        word = found[0]
        is_initials = re.search(rf"(?:\(|\b[Tt]he ){word}\b", text) or not re.search(
            "[AEIOUY]", word
        )
        is_named = re.search(
            rf"[A-Z]\w*[a-z] (?:[a-z]{{2,3}}[ -])?{word}\b|\b{word} [A-Z][a-z]", text
        )
        is_known = _ROMAN.fullmatch(word) or word in entries(word_table("factbook")["initials"])
        return (
            word.title() if (is_named or len(word) > 5) and not (is_initials or is_known) else word
        )

    return _CAPITALS.sub(mended, text)


def _leading_number(text: str) -> float:
    return float(text.replace(",", "").rstrip("."))


def _degrees(degrees: str, minutes: str, hemisphere: str) -> float:
    return round(int(degrees) + int(minutes) / 60, 3) * (-1 if hemisphere in "SW" else 1)
