"""The ways a visitor may put each request, which train both hearing and understanding.

A phrasing is a template: `(this|that)` is a choice, `[maybe]` is optional, `<macro>` is one of a
macro's templates or of a class of terms, and `$city` stands for any name of that class.
"""

import random
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from firmware_app.language.terms import Terms
from firmware_app.language.text import words
from firmware_app.messages import GuidepostError

_INNERMOST = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]|<(\w+)>")
_CLASS = re.compile(r"(\$\w+)")


class Phrasing(NamedTuple):
    intent: str
    template: str
    weight: int  # one that allows many sentences needs more examples
    dressed: str  # the macro that surrounds it with other talk


class Example(NamedTuple):
    intent: str
    text: str
    bare: str  # the request alone, without what was said around it


class Phrasebook:
    """The files of one language's `phrasings` folder."""

    def __init__(self, folder: Path) -> None:
        self.macros = Terms(folder).wordings()
        self.intents: dict[str, dict[str, Any]] = {}  # what each one means
        self.phrasings: list[Phrasing] = []
        for path in sorted((folder / "phrasings").glob("*.toml")):
            tables = tomllib.loads(path.read_text(encoding="utf-8"))
            self.macros |= tables.pop("macros", {})
            for name, table in tables.items():
                weight, dressed = table.pop("weight", 1), table.pop("dressed", "dressed")
                self.phrasings += [
                    Phrasing(name, each, weight, dressed) for each in table.pop("say")
                ]
                self.intents.setdefault(name, {}).update(table)

    def expand(self, template: str, rng: random.Random) -> str:
        """One sentence that the template allows."""

        def choose(match: re.Match[str]) -> str:
            choice, optional, macro = match.groups()
            if macro is not None:
                if macro not in self.macros:
                    raise GuidepostError(f'The phrasing "{template}" uses <{macro}>, not defined.')
                return f"({rng.choice(self.macros[macro])})"
            if optional is not None:
                return rng.choice(optional.split("|")) if rng.random() < 0.5 else ""
            return rng.choice(choice.split("|"))

        text, choices_made = template, 1
        while choices_made:
            text, choices_made = _INNERMOST.subn(choose, text)
        return " ".join(text.split())

    def examples(self, per_phrasing: int, rng: random.Random) -> Iterator[Example]:
        """Each phrasing several times, some of them dressed as people talk."""
        for intent, template, weight, dressed in self.phrasings:
            for _ in range(per_phrasing * weight):
                bare = self.expand(template, rng)
                dressing = self.expand(rng.choice(self.macros.get(dressed, ["..."])), rng)
                yield Example(intent, dressing.replace("...", bare), bare)


def sentences(folder: Path, count: int, seed: int = 0) -> list[tuple[str, ...]]:
    """Sentences in normal form, with a class token for each name."""
    book, rng = Phrasebook(folder), random.Random(seed)
    phrasings = sum(each.weight for each in book.phrasings)
    examples = list(book.examples(count // phrasings + 1, rng))
    return [
        tuple(
            word
            for piece in _CLASS.split(example.text)
            for word in ([piece] if piece.startswith("$") else words(piece))
        )
        for example in rng.sample(examples, count)
    ]
