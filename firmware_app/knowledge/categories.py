"""The table of what a place or an event can be."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from firmware_app.settings.paths import KB_DIR

# A stop or a car park often bears the name of the sight beside it.
NAMED_AFTER_OTHERS = frozenset(
    {"bus_stop", "tram_stop", "metro_entrance", "cable_car", "taxi", "parking", "bicycle_rental"}
)


@dataclass(frozen=True)
class Category:
    """One row of kb/categories.toml, which explains the fields."""

    name: str
    tags: tuple[str, ...]
    broader: tuple[str, ...]
    unnamed: bool
    fallback: bool
    large: bool
    chosen: bool


@cache
def categories() -> Mapping[str, Category]:
    table = tomllib.loads((KB_DIR / "categories.toml").read_text(encoding="utf-8"))
    return {
        name: Category(
            name=name,
            tags=tuple(row.get("tags", ())),
            broader=tuple(row.get("broader", ())),
            unnamed=row.get("unnamed", False),
            fallback=row.get("fallback", False),
            large=row.get("large", False),
            chosen=row.get("chosen", False),
        )
        for name, row in table.items()
    }


def with_broader(names: Iterable[str]) -> list[str]:
    """The categories given, followed by all that include them; the most specific first."""
    found = list(names)
    for name in found:  # grows as it goes
        found.extend(categories()[name].broader)
    # One that includes another is met again after it, so its last place is the right one.
    return list(dict.fromkeys([*found[:1], *reversed(dict.fromkeys(reversed(found)))]))
