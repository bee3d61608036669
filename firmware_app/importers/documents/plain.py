"""The blocks of a text file, which has only blank lines, underlining and short lines to go by."""

import re
from collections.abc import Iterator
from itertools import pairwise

from firmware_app.importers.documents.blocks import (
    BULLET,
    Block,
    Part,
    is_ended,
    may_head,
    table_rows,
)
from firmware_app.importers.reading import Job
from firmware_app.importers.sheets.headers import recognised

_WIDEST_WRAP, _NARROWEST_WRAP = 135, 30  # characters
_RULE = re.compile(r"[-=_*~+| :]{3,}")
_MARKED = re.compile(r"(#{1,6}) +(.+?)[ #]*|(={1,6}) *([^=]+?) *=+")
_CELL_GAP = re.compile(r" *[\t|][\t ]*| {3,}")
_LONGEST_UNMARKED_HEADING = 70  # characters


def plain_text(job: Job) -> Iterator[Block]:
    lines = [line.rstrip() for line in job.text().splitlines()]
    if lines and recognised(lines[0].split("\t"), {}) > 2:  # as Excel saves "Unicode Text"
        cause = "looks like a sheet, but is read as prose. To list its places, rename it to .tsv"
        yield Block(Part.PROBLEM, f"{job.file.name} {cause}.")
    width = _wrapped_at(lines)
    for chunk in re.split(r"\n{2,}", "\n".join(lines).strip("\n")):
        written = chunk.split("\n")
        rows = [_CELL_GAP.split(each.strip(" |")) for each in written if not _RULE.fullmatch(each)]
        if len(rows) > 1 and len(set(map(len, rows))) == 1 and _are_cells(rows):
            yield from table_rows(rows, headed=not any(map(str.isdigit, "".join(rows[0]))))
        else:
            yield from _blocks(_unwrapped(written, width))


def _are_cells(rows: list[list[str]]) -> bool:
    return len(rows[0]) > 1 and not any(BULLET.fullmatch(f"{row[0]} ") for row in rows)


def _wrapped_at(lines: list[str]) -> int:
    """The length of a full line, or 0 if a paragraph is one line."""
    broken = sorted(
        len(line)
        for line, following in pairwise(lines)
        if len(line) >= _NARROWEST_WRAP and following.lstrip()[:1].islower() and not is_ended(line)
    )
    return broken[len(broken) * 3 // 4] if broken and broken[0] <= _WIDEST_WRAP else 0


def _unwrapped(lines: list[str], width: int) -> list[str]:
    """A line goes on if the next word would not have fitted on it."""
    joined = lines[:1]
    for line, following in pairwise(lines):
        text = following.strip()
        is_full = bool(width) and len(line) + len(text.split()[0]) + 1 >= width * 0.9
        marked = any(each.fullmatch(it) for each in (_RULE, _MARKED) for it in (line.strip(), text))
        listed = BULLET.match(text) and (
            BULLET.match(joined[-1].lstrip()) or line.endswith(":") or not is_full
        )
        if (is_full or (text[0].islower() and not is_ended(line))) and not (marked or listed):
            joined[-1] += f"\n{text}"
        else:
            joined.append(following)
    return joined


def _blocks(lines: list[str]) -> Iterator[Block]:
    texts = [line.strip() for line in lines]
    for at, (text, following) in enumerate(pairwise([*texts, ""])):
        if not text or _RULE.fullmatch(text):
            continue
        if marked := _MARKED.fullmatch(text):
            yield Block(Part.HEADING, marked[2] or marked[4], len(marked[1] or marked[3]))
        elif _RULE.fullmatch(following) and may_head(text):
            yield Block(Part.HEADING, text, 1 if following.startswith("=") else 2)
        elif _is_heading(text, texts[at - 1] if at else ".", following):
            yield Block(Part.HEADING, text, 2 if text.isupper() else 3)
        elif bullet := BULLET.match(text):
            yield Block(Part.ITEM, text[bullet.end() :], 1 + lines[at].startswith(("  ", "\t")))
        else:
            is_line = len(texts) > 1 and not is_ended(text) and not text.endswith(":")
            yield Block(Part.ITEM if is_line else Part.PARAGRAPH, text)


def _is_heading(text: str, before: str, following: str) -> bool:
    """A short line that stands alone, or between sentences."""
    return (
        may_head(text)
        and len(text) <= _LONGEST_UNMARKED_HEADING
        and not (text[0].islower() or BULLET.match(text) or re.search(r":($|.*\d)|!$", text))
        and is_ended(before)
        and (text.isupper() or not following or not may_head(following) or following.endswith(":"))
    )
