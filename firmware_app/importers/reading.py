"""What every importer is given, and how it reports what it could not use."""

import tomllib
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile
from zoneinfo import ZoneInfo

from firmware_app.knowledge.records import Source
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages.errors import GuidepostError
from firmware_app.messages.places import Entity, Point
from firmware_app.settings.paths import KB_DIR

_ROWS_NAMED = 8
_LONGEST_EXAMPLE = 60
_MOST_UNPACKED_MB = 250


@dataclass(frozen=True)
class Options:
    """What the operator has said about a source. It is remembered when the source is replaced."""

    columns: dict[str, str] = field(default_factory=dict)  # a header, and what it means
    dates: str = ""  # day-first or month-first
    zero_is_no: bool = False
    radius_km: float = 0
    credit: str = ""
    expires: str = ""  # its last good day, ISO 8601


@dataclass(frozen=True)
class Surroundings:
    """Where the kiosk stands, and the world around it."""

    world: Knowledge
    point: Point
    timezone: ZoneInfo

    @cached_property
    def town(self) -> Entity:
        return self.world.locate(self.point)

    def country_at(self, point: Point) -> str:
        return next(iter(self._follow(point, "country", "code")), "")

    def language_at(self, point: Point) -> str:
        codes = self._follow(point, "country", "language", "code")
        return next((code for code in codes if len(code) == 2), "")

    def metres_from_a_city(self, point: Point) -> float:
        return point.metres_to(next(self.world.nearest(point, "city")).point or point)

    def _follow(self, point: Point, *path: str) -> list[str]:
        found = [self.world.locate(point).id]
        for name in path:
            found = [str(fact.value) for each in found[:1] for fact in self.world.facts(each, name)]
        return found


@dataclass(frozen=True)
class Job:
    """One file to import."""

    file: Path
    source: Source
    options: Options
    surroundings: Surroundings

    def text(self) -> str:
        """With Unix line ends."""
        import ftfy

        text: str = ftfy.guess_bytes(self.file.read_bytes())[0]
        text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        if "\0" in text:
            line = text.count("\n", 0, text.index("\0")) + 1
            raise GuidepostError(
                f"{self.file} is not text: line {line} has a NUL byte. Save it again as UTF-8."
            )
        return text

    def refuse_if_vast_unpacked(self) -> None:
        """Workbooks and Word files are zip files, and a tiny one can unpack to gigabytes."""
        with suppress(BadZipFile), ZipFile(self.file) as archive:  # its reader says what is wrong
            if sum(each.file_size for each in archive.infolist()) > _MOST_UNPACKED_MB * 1e6:
                raise GuidepostError(
                    f"{self.file} unpacks to more than the limit of {_MOST_UNPACKED_MB} MB."
                )


class Problems:
    """Rows with one cause make one message, so that 485 ruined phone numbers are one line."""

    def __init__(self, where: str, unit: str = "row") -> None:
        self._where, self._unit = where, unit
        self._rows: dict[str, dict[int, str]] = defaultdict(dict)

    def add(self, cause: str, row: int | None = None, value: str = "") -> None:
        rows = self._rows[cause]
        if row is not None:
            rows[row] = value

    def error(self, cause: str, row: int | None = None, value: str = "") -> GuidepostError:
        return GuidepostError(self._message(cause, {} if row is None else {row: value}))

    def messages(self) -> list[str]:
        return [self._message(cause, rows) for cause, rows in self._rows.items()]

    def _message(self, cause: str, rows: dict[int, str]) -> str:
        if not rows:
            return f"{self._where}: {cause}."
        first, *others = sorted(rows)
        example = f" ({rows[first][:_LONGEST_EXAMPLE]!r})" if rows[first] else ""
        listed = "".join(f", {row}" for row in others[: _ROWS_NAMED - 1])
        more = f", ... ({len(rows):,} in all)" if len(rows) > _ROWS_NAMED else ""
        unit = self._unit + "s" * bool(others)
        return f"{self._where}, {unit} {first}{example}{listed}{more}: {cause}."


@cache
def word_table(name: str) -> dict[str, Any]:
    return tomllib.loads((KB_DIR / f"{name}_words.toml").read_text(encoding="utf-8"))


def entries(listed: str) -> list[str]:
    """The word tables list their words in one string, between commas."""
    return listed.split(", ") if listed else []
