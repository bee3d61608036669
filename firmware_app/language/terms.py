"""Closed sets of words with a meaning: days, units, kinds of place and so on."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Term:
    group: str  # day, unit, category...
    value: str  # monday, mile, pharmacy...
    text: str
    plural: bool = False


class Terms:
    """The files of one language's `terms` folder: `[group]`, then `value = [words]`."""

    def __init__(self, folder: Path) -> None:
        self._groups: dict[str, Any] = {}
        for path in sorted((folder / "terms").glob("*.toml")):
            self._groups |= tomllib.loads(path.read_text(encoding="utf-8"))
        self._plurals = self._groups.pop("plurals", {"groups": []})

    def __iter__(self) -> Iterator[Term]:
        for group, values in self._groups.items():
            for value, texts in values.items():
                for text in texts:
                    yield Term(group, value, text)
                    if group in self._plurals["groups"] and self._plural(text) != text:
                        yield Term(group, value, self._plural(text), plural=True)

    def group(self, name: str) -> dict[str, list[str]]:
        """The words for each of a group's values."""
        return dict(self._groups[name])

    def wordings(self) -> dict[str, list[str]]:
        """Each group's words, and under `<group>_plural` their plurals."""
        grouped = defaultdict(list)
        for term in self:
            grouped[term.group + "_plural" * term.plural].append(term.text)
        return dict(grouped)

    def word(self, group: str, value: str, *, plural: bool = False) -> str:
        """How a reply says a value: by its first listed word, or else by its own name."""
        text: str = self._groups[group].get(value, [value.replace("_", " ")])[0]
        return self._plural(text) if plural else text

    def written(self, plain: str) -> str:
        """With the capitals that it takes in a sentence: "chinese" is "Chinese"."""
        listed = (*self._groups["cuisine"].values(), *self._groups["capitalised"].values())
        return next((text for texts in listed for text in texts if text.lower() == plain), plain)

    def _plural(self, text: str) -> str:
        ending, plural = next(rule for rule in self._plurals["endings"] if text.endswith(rule[0]))
        return f"{text.removesuffix(ending)}{plural}"
