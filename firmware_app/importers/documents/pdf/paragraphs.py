"""Joins lines into paragraphs and headings, across columns and pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from firmware_app.importers.documents.blocks import (
    BULLET,
    LEADER,
    TYPESET_HYPHEN,
    Block,
    Part,
    is_ended,
    may_head,
    table_rows,
)
from firmware_app.importers.documents.pdf.layout import Column, Layout, Table
from firmware_app.importers.documents.pdf.lines import Line

_PARAGRAPH_GAP = 1.2  # times the usual distance between lines
_INDENT = 0.7  # in sizes of the type
_ASIDES = 3  # captions and notes that may come between two halves of a paragraph


@dataclass
class _Paragraph:
    lines: list[Line]
    is_full: bool  # its last line reaches the column's edge

    @property
    def text(self) -> str:
        joined = "\n".join(line.text.strip() for line in self.lines)
        return re.sub(r"(?<=\w)[-\u2010]\n", f"{TYPESET_HYPHEN}\n", joined)


def blocks_in(regions: Sequence[Column | Table], layout: Layout) -> Iterator[Block]:
    leading = _usual_leading([each for each in regions if isinstance(each, Column)])
    parts: list[_Paragraph | Table] = []
    for region in regions:
        if isinstance(region, Table):
            parts.append(region)
            continue
        for at, paragraph in enumerate(_paragraphs(region.lines, leading, layout)):
            may_go_on = not at or paragraph.lines[0].text[0].islower()
            if may_go_on and (start := _unfinished(parts, paragraph, layout)):
                start.lines, start.is_full = start.lines + paragraph.lines, paragraph.is_full
            else:
                parts.append(paragraph)
    headings = [each for each in parts if isinstance(each, _Paragraph) and _heads(each, layout)]
    styles = Counter(each.lines[0].style for each in headings)
    levels = sorted(styles, reverse=True)
    if len(levels) > 1 and styles[levels[0]] == 1:  # a leaflet's cover is seldom its first panel
        title = next(each for each in headings if each.lines[0].style == levels[0])
        parts.remove(title)
        yield Block(Part.TITLE, title.text)
    for part in parts:
        if isinstance(part, Table):
            yield from table_rows(part.rows, part.headed)
        elif _heads(part, layout):
            yield Block(Part.HEADING, part.text, levels.index(part.lines[0].style) + 1)
        elif bullet := BULLET.match(part.text):
            yield Block(Part.ITEM, part.text[bullet.end() :], 1)
        else:
            is_line = len(part.lines) == 1 and not (is_ended(part.text) or part.text[-1] == ":")
            yield Block(Part.ITEM if is_line else Part.PARAGRAPH, part.text)


def _heads(paragraph: _Paragraph, layout: Layout) -> bool:
    text = paragraph.text
    stands_out = layout.stands_out(paragraph.lines[0].style)
    return (stands_out and text.endswith("?")) or (
        may_head(text)
        and not LEADER.search(text)
        and (stands_out or (text.isupper() and not any(map(str.isdigit, text))))
    )


def _usual_leading(columns: list[Column]) -> float:
    """Within a sentence, in sizes of the type."""
    steps = Counter(
        round((below.base - line.base) / line.style.size, 1)
        for column in columns
        for line, below in pairwise(column.lines)
        if line.style == below.style and below.text[0].islower() and below.base > line.bottom
    )
    return steps.most_common(1)[0][0] if steps else 1.2


def _paragraphs(lines: list[Line], leading: float, layout: Layout) -> Iterator[_Paragraph]:
    edge = max((each.right for each in lines), default=0)
    current: list[Line] = []
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        current.append(line)
        word = len((below or line).text.split()[0]) + 2
        is_full = line.right + word * (line.right - line.left) / len(line.text) * 1.2 > edge
        if not (below and _runs_on(current, below, is_full, leading, layout)):
            yield _Paragraph(current, is_full)
            current = []


def _runs_on(lines: list[Line], below: Line, is_full: bool, leading: float, layout: Layout) -> bool:
    line = lines[-1]
    size = line.style.size
    if line.is_level_with(below):
        return True
    if abs(size - below.style.size) > 0.6 or LEADER.search(line.text):
        return False
    mid_sentence = below.text[0].islower() and not is_ended(line.text)
    if below.base - line.base > size * leading * (1.7 if mid_sentence else _PARAGRAPH_GAP):
        return False
    if mid_sentence:
        return True
    if BULLET.match(below.text) and (
        not is_full or BULLET.match(lines[0].text) or line.text[-1] in ":."
    ):
        return False
    if line.style != below.style:
        return is_full and not is_ended(line.text) and len(lines) > 1
    if layout.stands_out(line.style):
        return not is_ended(line.text)
    shift = (below.left - line.left) / size
    if BULLET.match(lines[0].text):
        return below.left - lines[0].left > _INDENT * size / 2 or (
            is_full and not is_ended(line.text)
        )
    return is_full and not (shift > _INDENT and is_ended(line.text))


def _unfinished(
    parts: list[_Paragraph | Table], rest: _Paragraph, layout: Layout
) -> _Paragraph | None:
    """The paragraph that the foot of a column cut short."""
    first = rest.lines[0]
    if layout.stands_out(first.style) or BULLET.match(first.text):
        return None
    for part in parts[: -_ASIDES - 2 : -1] if first.text[0].islower() else parts[-1:]:
        if isinstance(part, _Paragraph) and part.lines[-1].style == first.style:
            goes_on = first.text[0].islower() or (part.is_full and len(part.lines[-1].text) > 20)
            return part if goes_on and not is_ended(part.text) else None
    return None
