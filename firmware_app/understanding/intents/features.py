"""What the classifier sees of a clause: its words, with each mention replaced by its sort."""

from collections.abc import Mapping
from typing import NamedTuple

from firmware_app.understanding.words.tagger import NEEDS
from firmware_app.understanding.words.utterance import Mention, Sort, Utterance

_TELLING_GROUPS = (
    *NEEDS,
    *(
        "feature",
        "superlative",
        "comparative",
        "measure",
        "kind",
        "unit",
        "ordinal",
        "event_kind",
        "glossary",
    ),
)


class View(NamedTuple):
    sentence: str  # to embed
    grams: frozenset[str]


def view(clause: Utterance, stand_ins: Mapping[str, str]) -> View:
    symbols: list[str] = []
    spoken: list[str] = []
    for _, item in clause.items():
        symbol = f"${item.sort}" if isinstance(item, Mention) else item.word
        if symbols[-1:] != [symbol] or symbol != f"${Sort.WHEN}":
            symbols.append(symbol)
            spoken.append(stand_ins[item.sort] if isinstance(item, Mention) else item.word)
    padded = ["^", *symbols, "."]
    runs = (
        padded[start : start + size] for size in (2, 3) for start in range(len(padded) - size + 1)
    )
    grams = {*symbols, *map(" ".join, runs)}
    grams |= {f"<{mark.term.group}>" for mark in clause.marks(*_TELLING_GROUPS)}
    grams.add(f"{min(len(clause.mentions(Sort.NAME)), 2)} names")
    return View(" ".join(spoken), frozenset(grams))
