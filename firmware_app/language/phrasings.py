"""The ways a visitor may put each request, which train both hearing and understanding.

A phrasing is a template: `(this|that)` is a choice, `[maybe]` is optional, `<macro>` is one of a
macro's templates or of a class of terms, and `$city` stands for any name of that class.
"""

import random
import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from firmware_app.language.terms import Terms
from firmware_app.language.text import words
from firmware_app.messages import GuidepostError

_INNERMOST = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]|<(\w+)>")
_REFERENCE = re.compile(r"<\w+>|\$\w+(?:'s)?")
_CLASS = re.compile(r"(\$\w+)")


class Phrasing(NamedTuple):
    intent: str
    template: str
    weight: int  # one that allows many sentences needs more examples
    dressed: str  # the macro that surrounds it with other talk


class Phrasebook:
    """The files of one language's `phrasings` folder."""

    def __init__(self, folder: Path) -> None:
        self._terms = Terms(folder).wordings()
        self.macros = dict(self._terms)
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

    def dress(self, phrasing: Phrasing, sentence: str, rng: random.Random) -> str:
        """The sentence as someone might say it: as it is, or with other talk around it."""
        dressing = rng.choice(self.macros.get(phrasing.dressed, ["..."]))
        return self.expand(dressing, rng).replace("...", sentence)

    def vocabulary(self, intent: str) -> set[str]:
        """Every word that the intent's phrasings spell out, and `<group>` for each set of terms."""
        templates = [each.template for each in self.phrasings if each.intent == intent]
        found: set[str] = set()
        followed: set[str] = set()
        for template in templates:  # grows as it goes
            found.update(words(_REFERENCE.sub(" ", template)))
            for macro in set(re.findall(r"<(\w+)>", template)) - followed:
                followed.add(macro)
                if macro in self._terms:
                    found.add(f"<{macro.removesuffix('_plural')}>")
                else:
                    templates += self.macros[macro]
        return found


def sentences(folder: Path, count: int, seed: int = 0) -> list[tuple[str, ...]]:
    """Sentences in normal form, with a class token for each name."""
    book, rng = Phrasebook(folder), random.Random(seed)
    drawn = rng.choices(book.phrasings, [each.weight for each in book.phrasings], k=count)
    texts = (book.dress(each, book.expand(each.template, rng), rng) for each in drawn)
    return [
        tuple(
            word
            for piece in _CLASS.split(text)
            for word in ([piece] if piece.startswith("$") else words(piece))
        )
        for text in texts
    ]
