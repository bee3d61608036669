"""Which row is the header, what sort of sheet it heads, and what each column means."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from firmware_app.importers.reading import entries, word_table
from firmware_app.importers.sheets.hours_words import weekday
from firmware_app.language.text import words

SORTS = ("corrections", "answers", "events", "places")
ASK, PRIVATE, IGNORE = "ask", "private", "ignore"
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


@dataclass
class Column:
    header: str
    meaning: str  # a field, ASK, PRIVATE or IGNORE
    label: str = ""  # what it is asked by
    rank: int = 0  # the lower, the surer
    chosen: bool = False  # by the operator


def fields(sort: str) -> list[str]:
    return [*word_table("column")["any"], *word_table("column")[sort], *WEEKDAYS]


def column(header: str, sort: str, overrides: Mapping[str, str]) -> Column:
    """What the header alone says."""
    label = _labels().get("".join(header_words(header))) or " ".join(header_words(header))
    for written, choice in overrides.items():
        if header_words(written) == header_words(header):
            meaning, _, asked_as = choice.partition(":")
            known = meaning in (*fields(sort), PRIVATE, IGNORE)
            return Column(header, meaning if known else ASK, asked_as or label, -1, chosen=True)
    if found := _field(header, sort):
        return Column(header, found[0], label, found[1])
    if has_word(header, "private") or has_word(header, "contact"):
        return Column(header, PRIVATE, label)
    is_labelled = "".join(header_words(header)) in _labels()
    unwanted = not any(map(str.isalpha, header)) or (
        has_word(header, "ignored") and not is_labelled
    )
    return Column(header, IGNORE if unwanted else ASK, label)


def recognised(row: Sequence[str], overrides: Mapping[str, str]) -> int:
    """How many of the cells could be headers."""
    return max(
        len(
            {each.meaning if not each.chosen else each.header for each in columns}
            - {ASK, PRIVATE, IGNORE}
        )
        for columns in ([column(cell[:80], sort, overrides) for cell in row] for sort in SORTS)
    )


def contact_field(header: str, sort: str) -> str:
    """phone for "Contact number" or "Mobile", and email for "Contact email"; else nothing."""
    if has_word(header, "private") or not has_word(header, "contact"):
        return ""
    rest = " ".join(word for word in header_words(header) if word not in _listed("contact"))
    found = _field(rest, sort)
    return found[0] if found else "phone" if set(rest.split()) <= _listed("filler") else ""


def may_be_name(header: str) -> bool:
    """ "Library name" or "Nom du musée", but not "Area name"."""
    said = header_words(header)
    names = ("name", "nom", "nombre", "nome", "bezeichnung")
    is_named = any(word in names or word.endswith("name") for word in said)
    return is_named and not has_word(header, "not_its_name")


def has_word(header: str, group: str) -> bool:
    said = f" {' '.join(header_words(header))} "
    return any(f" {phrase} " in said for phrase in _listed(group))


@lru_cache(maxsize=4096)
def header_words(header: str) -> tuple[str, ...]:
    return tuple(words(re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])|(?<=[a-z])(?=ID\b)", " ", header)))


@lru_cache(maxsize=4096)
def _field(header: str, sort: str) -> tuple[str, int] | None:
    """The header whole; then without a note in brackets; then without words that add nothing."""
    known, filler = _spellings(sort), _listed("filler")
    whole = header_words(header)
    bare = header_words(re.sub(r"[(\[].*", "", header))
    telling = [word for word in bare if word not in filler]
    run_together = "".join(bare)
    forms = [
        "".join(whole),
        run_together,
        "".join(telling),
        *(run_together.removeprefix(word) for word in sorted(filler) if len(word) > 3),
    ]
    for looseness, form in enumerate(forms[:1] if has_word(header, "private") else forms):
        if form in known and (len(form) > 1 or looseness < 3):
            field, rank = known[form]
            return field, rank + 100 * min(looseness, 3)
    day = weekday(" ".join(w for w in bare if known.get(w, ("",))[0] not in ("hours", "opens")))
    return (WEEKDAYS[day], 0) if day is not None and sort == "places" else None


@cache
def _spellings(sort: str) -> dict[str, tuple[str, int]]:
    table = word_table("column")
    return {
        "".join(words(text)): (field, rank)
        for field, listed in [*table["any"].items(), *table[sort].items()]
        for rank, text in reversed(list(enumerate(entries(listed))))
    }


@cache
def _labels() -> dict[str, str]:
    return {
        "".join(words(text)): label
        for label, listed in word_table("column")["asked_as"].items()
        for text in (label, *entries(listed))
    }


@cache
def _listed(group: str) -> frozenset[str]:
    return frozenset(
        " ".join(words(text)) for text in entries(word_table("column")["words"][group])
    )
