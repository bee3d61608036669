"""The tables of `prose.toml`."""

import tomllib
from functools import cache
from typing import Any

from firmware_app.settings.paths import ENGLISH_DIR


@cache
def table(path: str) -> Any:
    """The entry at a dotted path."""
    if not path:
        return tomllib.loads((ENGLISH_DIR / "prose.toml").read_text(encoding="utf-8"))
    parent, _, key = path.rpartition(".")
    return table(parent)[key]


@cache
def word_set(path: str) -> frozenset[str]:
    return frozenset(table(path).split())
