"""Keeps abuse off a public screen and out of the speaker, without harming names."""

import re
import tomllib
from dataclasses import replace
from functools import cache

from firmware_app.messages import Reply
from firmware_app.settings.paths import ENGLISH_DIR

MASK = "•"

_WORD = re.compile(r"[^\W\d_]+")


def masked(text: str, names: str = "", *, heard: bool = True) -> str:
    """Whole words only, and none that is in `names`.

    A word that is also a name or has a clean sense is masked only in what was `heard`, and only if
    it is written there as a common word.
    """
    always, unless_name = _patterns()
    spared = set(_WORD.findall(names.casefold()))

    def mask(match: re.Match[str]) -> str:
        word, folded = match[0], match[0].casefold()
        is_common = word.islower() or not text[: match.start()].strip()
        rude = always.fullmatch(folded) or (heard and is_common and unless_name.fullmatch(folded))
        return word[0] + MASK * (len(word) - 1) if rude and folded not in spared else word

    return _WORD.sub(mask, text)


def made_polite(reply: Reply) -> Reply:
    """A reply can repeat the visitor's words: "I don't know a place called ..."."""
    names = " ".join(reply.about)
    return replace(
        reply,
        heard=masked(reply.heard, names),
        answer=masked(reply.answer, names, heard=False),
        detail=masked(reply.detail, names, heard=False),
        choices=tuple(masked(choice, names, heard=False) for choice in reply.choices),
    )


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    table = tomllib.loads((ENGLISH_DIR / "abuse.toml").read_text(encoding="utf-8"))
    return re.compile("|".join(table["always"])), re.compile("|".join(table["unless_name"]))
