"""Reading a profile of the CIA World Factbook, whose values are prose with HTML in it."""

import html
import json
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from firmware_app.knowledge.records import SHORT_TEXT, Prose, Source
from firmware_app.messages.places import Point

FACTBOOK = Source("world/factbook", "CIA World Factbook", "2026")
_PASSAGE = 260

_NUMBER = re.compile(r"(-?\d[\d,]*(?:\.\d+)?)( million)?")
_COORDINATES = re.compile(r"(\d+) (\d+)(?: \d+)? ([NS]),? (\d+) (\d+)(?: \d+)? ([EW])")
_PART_LABEL = re.compile(r"^(?:description|metropolitan France): *")
_SENTENCE_END = re.compile(r"(?<=[a-z0-9)]{2}[.;]) +")

# What visitors might ask about, by the heading under which it is found.
_PROSE = {
    "history background": ("Introduction", "Background"),
    "terrain landscape": ("Geography", "Terrain"),
    "natural resources": ("Geography", "Natural resources"),
    "natural hazards": ("Geography", "Natural hazards"),
    "geography": ("Geography", "Geography - note"),
    "ethnic groups": ("People and Society", "Ethnic groups"),
    "name origin etymology": ("Government", "Country name", "etymology"),
    "national day holiday": ("Government", "National holiday"),
    "national symbol animal": ("Government", "National symbol(s)"),
    "national colours colors": ("Government", "National color(s)"),
    "national anthem": ("Government", "National anthem(s)", "title"),
    "unesco world heritage sites": (
        "Government",
        "National heritage",
        "selected World Heritage Site locales",
    ),
    "main industries": ("Economy", "Industries"),
    "crops agricultural products": ("Economy", "Agricultural products"),
    "main exports": ("Economy", "Exports - commodities"),
}


class Profile:
    """One country's page. Whatever it lacks reads as empty."""

    def __init__(self, path: Path | None) -> None:
        self._page = json.loads(path.read_bytes()) if path else {}

    def paragraphs(self, *headings: str) -> list[str]:
        section: Any = self._page
        for heading in headings:
            section = {key.strip(): value for key, value in section.items()}.get(heading, {})
        parts = re.split(r"<br ?/?>|</p>", section.get("text", ""))
        plain = (" ".join(html.unescape(re.sub(r"<[^>]*>", "", part)).split()) for part in parts)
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
        for heading, path in _PROSE.items():
            for paragraph in self.paragraphs(*path):
                plain = re.sub(r" \([cnm]\)", "", paragraph)  # heritage sites' classes
                yield from (Prose(text, heading, FACTBOOK.name) for text in _pieces(plain))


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


def _pieces(paragraph: str) -> Iterator[str]:
    piece = ""
    for sentence in _SENTENCE_END.split(paragraph):
        if piece and len(piece) + len(sentence) > _PASSAGE:
            yield piece.rstrip(";")
            piece = ""
        piece = f"{piece} {sentence}".strip()
    yield piece


def _leading_number(text: str) -> float:
    return float(text.replace(",", "").rstrip("."))


def _degrees(degrees: str, minutes: str, hemisphere: str) -> float:
    return round(int(degrees) + int(minutes) / 60, 3) * (-1 if hemisphere in "SW" else 1)
