"""The compiled tables in kb/world/: a header, then rows of cells between bars."""

import csv

from firmware_app.importers.world.atlas import WORLD
from firmware_app.knowledge.records import Naming, Source
from firmware_app.messages.places import Point
from firmware_app.settings.paths import KB_DIR

COMPILED = Source(WORLD, "Guidepost tables (model-compiled)", "2026")

Row = dict[str, str]


def table(name: str) -> list[Row]:
    lines = (KB_DIR / "world" / f"{name}.psv").read_text(encoding="utf-8").splitlines()
    rows = (line for line in lines if not line.startswith("#"))
    return list(csv.DictReader(rows, delimiter="|", quoting=csv.QUOTE_NONE))


def items(cell: str) -> list[str]:
    return cell.split(";") if cell else []


def namings(cell: str) -> list[Naming]:
    """The first is the name to show; one marked ~ is partial."""
    return [Naming(text[1:], "partial") if text[0] == "~" else Naming(text) for text in items(cell)]


def point(cell: str) -> Point | None:
    return Point(*map(float, cell.split(","))) if cell else None


def number(cell: str, scale: float = 1) -> float | None:
    return float(cell) * scale if cell else None
