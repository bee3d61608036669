"""The table of what can be known about a thing."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from firmware_app.settings.paths import KB_DIR


@dataclass(frozen=True)
class Attribute:
    """One row of kb/attributes.toml, which explains the fields."""

    name: str
    type: str
    of: frozenset[str]
    unit: str | None
    many: bool
    via: str | None
    reads: str
    alternatives: tuple[str, ...]


@cache
def attributes() -> Mapping[str, Attribute]:
    table = tomllib.loads((KB_DIR / "attributes.toml").read_text(encoding="utf-8"))
    return {
        name: Attribute(
            name=name,
            type=row["type"],
            of=frozenset(row["of"]),
            unit=row.get("unit"),
            many=row.get("many", False),
            via=row.get("via"),
            reads=row.get("reads", name),
            alternatives=tuple(row.get("else", ())),
        )
        for name, row in table.items()
    }
