"""A block's text on one line, with the words that a line end split made whole."""

import re
import unicodedata
from collections.abc import Sequence

import ftfy

from firmware_app.importers.documents.blocks import Block

_SPLIT = re.compile(r"(?<!\w)(\w+)-[ \t]*\n\s*(\w+)")
_INVISIBLE = re.compile(r"\xad\s*|[\u200b\u2060\ufeff]|\[(?:\d{1,3}|edit|citation needed)\]")
_SUSPENDED = ("and", "or", "to")  # "two- and three-day tickets"


def tidied(blocks: Sequence[Block]) -> list[Block]:
    whole = set(re.findall(r"\w+", " ".join(_SPLIT.sub("", each.text) for each in blocks).lower()))

    def rejoined(split: re.Match[str]) -> str:
        start, end = split.groups()
        if end in _SUSPENDED:
            return f"{start}- {end}"
        return start + end if (start + end).lower() in whole else f"{start}-{end}"

    lines = (each._replace(text=_one_line(_SPLIT.sub(rejoined, each.text))) for each in blocks)
    return [each for each in lines if any(map(str.isalnum, each.text))]


def _one_line(text: str) -> str:
    text = " ".join(_INVISIBLE.sub("", ftfy.fix_text(text)).split())
    return "".join(each for each in text if unicodedata.category(each) not in ("Cc", "Co", "Cs"))
