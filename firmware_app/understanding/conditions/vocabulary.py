"""The words that ask for a value in the site's data: "north", "mid-range" or "with parking"."""

import tomllib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property

from firmware_app.knowledge.facets import ANSWERS, YES, normal_form, sorting_columns, values_of
from firmware_app.knowledge.records import COLUMN
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.text import spelling_key, words
from firmware_app.messages import Feature
from firmware_app.settings.paths import ENGLISH_DIR
from firmware_app.understanding.words.tokens import Token

LONGEST = 4  # words in a phrase


class OwnWords:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        tables = tomllib.loads((ENGLISH_DIR / "conditions.toml").read_text(encoding="utf-8"))
        self._alike: list[list[str]] = list(tables["alike"].values())
        self.roles = {role: set(map(spelling_key, each)) for role, each in tables["roles"].items()}

    @cached_property
    def meanings(self) -> Mapping[str, list[Feature]]:
        """By spelling key, one for each column. None, for a usual wish that no column holds."""
        found: dict[str, list[Feature]] = defaultdict(list)
        for key, feature in self._held():
            if feature not in found[key]:
                found[key].append(feature)
        usual = (word for group in self._alike for word in group if word[0].isalpha())
        return {word: [] for word in usual} | found

    def opposite(self, feature: Feature) -> Feature:
        """ "Not expensive" is any other price, and "no dogs" is a no."""
        held = values_of(self._knowledge, feature.attribute)
        others = tuple(each for each in held if each not in feature.values)
        return Feature(feature.attribute, ("no",) if feature.values == YES else others)

    def run_start(self, tokens: Sequence[Token], end: int, role: str) -> int:
        """Where the run of a role's phrases starts that ends here."""
        for start in range(max(0, end - LONGEST), end):
            if _is_among(tokens[start:end], self.roles[role]) and not tokens[end].after_pause:
                return self.run_start(tokens, start, role)
        return end

    def lead(self, tokens: Sequence[Token], end: int, role: str) -> range:
        """From a role's phrase up to here, if only small words lie between. Otherwise empty."""
        for index in range(self.run_start(tokens, end, "before"), end + 1):
            if (start := self.run_start(tokens, index, role)) < index:
                return range(self.run_start(tokens, start, "before"), end)
        return range(0)

    def _held(self) -> Iterator[tuple[str, Feature]]:
        small = self.roles["before"] | self.roles["after"]
        for column, spelt in sorting_columns(self._knowledge).items():
            header = words(column.removeprefix(COLUMN))
            if YES[0] in spelt:
                gist = " ".join(word for word in header if word not in small)
                keys = (" ".join(header), gist, gist.removesuffix("s"), *self._like(gist))
                yield from ((key, Feature(column, YES)) for key in keys if key)
                continue
            # A "high" is only expensive in a column of prices.
            telling = not self.roles["after"].isdisjoint(header)
            for key, spellings in spelt.items():
                alike = self._like(key) if telling or key not in self.roles["unsure"] else []
                keys = (key, key + "s", *alike) if key not in ANSWERS else ()
                yield from ((each, Feature(column, spellings)) for each in keys)
        for cuisine in values_of(self._knowledge, "cuisine"):
            for key in (spelling_key(cuisine), spelling_key(cuisine) + "s"):
                yield key, Feature("cuisine", (cuisine,))

    def _like(self, key: str) -> list[str]:
        return next((group for group in self._alike if key in map(normal_form, group)), [])


def run_end(tokens: Sequence[Token], start: int, phrases: Collection[str]) -> int:
    """Where the run of these phrases ends that starts here."""
    for end in range(min(start + LONGEST, len(tokens)), start, -1):
        if _is_among(tokens[start:end], phrases) and not tokens[start].after_pause:
            return run_end(tokens, end, phrases)
    return start


def _is_among(tokens: Sequence[Token], phrases: Collection[str]) -> bool:
    unbroken = not any(token.after_pause for token in tokens[1:])
    return unbroken and " ".join(token.word for token in tokens) in phrases
