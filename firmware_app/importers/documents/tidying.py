"""A block's text on one line, with the words that a line end split made whole."""

import re
import unicodedata
from collections.abc import Sequence

import ftfy

from firmware_app.importers.documents.blocks import LEADER, TYPESET_HYPHEN, Block
from firmware_app.importers.reading import entries, word_table

_SPLIT = re.compile(rf"(?<!\w)(\w+)([-{TYPESET_HYPHEN}])[ \t]*\n\s*(\w+)")
_INVISIBLE = re.compile(r"\xad\s*|[\u200b\u2060\ufeff]|\[(?:\d{1,3}|edit|citation needed)\]")
_SUSPENDED = ("and", "or", "to")  # "two- and three-day tickets"


def tidied(blocks: Sequence[Block]) -> list[Block]:
    text = " ".join(_SPLIT.sub("", each.text) for each in blocks).lower()
    written = {*re.findall(r"\w+", text), *re.findall(r"\b(?=(\w+-\w+))", text)}

    def rejoined(split: re.Match[str]) -> str:
        start, hyphen, end = split.groups()
        if (start + end).lower() in written and f"{start}-{end}".lower() not in written:
            return start + end
        goes_on = split.string.startswith("-", split.end())
        if end in _SUSPENDED and not goes_on and (hyphen == "-" or start.lower() in written):
            return f"{start}- {end}"
        is_compound = hyphen == "-" or end in _SUSPENDED or _is_compound(start, end, written)
        return f"{start}-{end}" if is_compound else start + end

    lines = (each._replace(text=_one_line(_SPLIT.sub(rejoined, each.text))) for each in blocks)
    return [each for each in lines if any(map(str.isalnum, each.text))]


def _is_compound(start: str, end: str, written: set[str]) -> bool:
    """Whether the hyphen would be there in the middle of a line too."""
    if not (start + end).isalpha() or (end[0].isupper() and not start.isupper()):
        return True
    start, end, table = start.lower(), end.lower(), word_table("document")
    return (
        f"{start}-{end}" in written
        or start in entries(table["before_a_hyphen"])
        or end in entries(table["after_a_hyphen"])
        or (end.endswith(("ed", "ing")) and min(len(start), len(end)) > 4 and start in written)
    )


def _one_line(text: str) -> str:
    text = " ".join(_INVISIBLE.sub("", ftfy.fix_text(text.replace(TYPESET_HYPHEN, "-"))).split())
    text = LEADER.sub(": ", text).removesuffix(": ")
    return "".join(each for each in text if unicodedata.category(each) not in ("Cc", "Co", "Cs"))
