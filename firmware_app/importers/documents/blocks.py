"""The parts of a document in reading order, whatever its format."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from firmware_app.importers.sheets.headers import column

MINOR = 7  # the level of a heading that is only a line in bold
TYPESET_HYPHEN = "\x02"  # ends a line where a typesetter may have split a word
BULLET = re.compile(r"(?:[-*+\u2013]\s+|[•◦▪■●○‣·\uf0a7\uf0b7]\s*|\d{1,2}[.)]\s+(?=\D))")
LEADER = re.compile(r" ?(?:\. ?){5,}")  # the dots that lead to a price or a page number
_ENDED = re.compile(r"[.!?…][\"'\u201d\u2019)\]]*$")
_LONGEST_HEADING = 12  # words


class Part(Enum):
    TITLE = auto()
    HEADING = auto()
    PARAGRAPH = auto()
    ITEM = auto()  # of a list, or a line of an address
    ROW = auto()  # of a table, with its headers
    PROBLEM = auto()  # what the operator should be told of the file


class Block(NamedTuple):
    part: Part
    text: str  # with the file's own line ends, which may split a word
    level: int = 0  # of a heading, from 1; of an item, how deeply it is nested


def is_ended(text: str) -> bool:
    return bool(_ENDED.search(text.rstrip()[-8:]))


def may_head(text: str) -> bool:
    """Whether it is short enough for a heading, and no sentence."""
    return (
        len(text.split()) <= _LONGEST_HEADING
        and any(map(str.isalpha, text))
        and not text.rstrip().endswith((".", ",", ";", '."', ".\u201d"))
    )


def table_rows(rows: Sequence[Sequence[str]], headed: bool) -> Iterator[Block]:
    """Each row with its headers, so that it can be read alone: "Adult: Summer €12; Winter €8"."""
    if pairs := _questions_and_answers(rows):
        for question, answer in pairs:
            yield from (Block(Part.PARAGRAPH, f"Q: {question}"), Block(Part.PARAGRAPH, answer))
        return
    headers, rows = (rows[0], rows[1:]) if headed and len(rows) > 1 else ((), rows)
    for first, *cells in filter(any, rows):
        labels = [*headers[1:], *[""] * len(cells)]
        labelled = dict.fromkeys(zip(labels, cells, strict=False))  # a spanning cell comes once
        told = "; ".join(
            f"{label} {cell}".strip() for label, cell in labelled if cell and cell != first
        )
        if headers and not any(map(str.isalpha, first)):
            first = f"{headers[0]} {first}".strip()
        yield Block(Part.ROW, ": ".join(filter(None, (first.rstrip(":"), told))))


def _questions_and_answers(rows: Sequence[Sequence[str]]) -> list[Sequence[str]]:
    """The rows of a table that is headed so, or whose first column is all questions."""
    pairs = [row for row in rows if len(row) == 2]
    headers = [column(cell, "answers", {}).meaning for row in pairs[:1] for cell in row]
    if headers == ["question", "answer"]:
        return pairs[1:]
    return pairs if all(len(row) == 2 and row[0].endswith("?") for row in rows) else []


def without_empty_sections(blocks: list[Block]) -> list[Block]:
    """Such as "Related pages", once its links are gone."""
    kept: list[Block] = []
    for block in reversed(blocks):
        is_empty = not kept or (kept[-1].part is Part.HEADING and kept[-1].level <= block.level)
        if block.text.strip() and not (block.part is Part.HEADING and is_empty):
            kept.append(block)
    return kept[::-1]
