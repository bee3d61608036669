"""Puts a page's lines in reading order, as columns of text and as tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from firmware_app.importers.documents.pdf.lines import Line, Style

_GUTTER = 0.7  # in sizes of the body's type
_WORDS_OF_A_CELL = 3
_MOSTLY = 0.8


@dataclass(frozen=True)
class Column:
    lines: list[Line]


@dataclass(frozen=True)
class Table:
    rows: list[list[str]]
    headed: bool


class Layout:
    def __init__(self, body: Style) -> None:
        self._body = body

    def stands_out(self, style: Style) -> bool:
        larger = style.size / self._body.size
        return larger > 1.12 or (style.bold and not self._body.bold and larger > 0.95)

    def regions(self, lines: Sequence[Line]) -> Iterator[Column | Table]:
        flowing: list[Line] = []
        for group in self._groups(_bands(lines)):
            columns = self._columns(group)
            if len(columns) == 1:
                flowing += group
                continue
            if flowing:
                yield Column(flowing)
                flowing = []
            if _is_table(columns):
                yield from self._table(columns)
            else:
                for column in columns:
                    yield from self.regions(column)
        if flowing:
            yield Column(flowing)

    def _groups(self, bands: list[list[Line]]) -> Iterator[list[Line]]:
        """Bands stay together for as long as a gutter runs down through them all."""
        start = 0
        while start < len(bands):
            end, group = start + 1, list(bands[start])
            while end < len(bands) and self._goes_on(group, bands[end], bands[end + 1 : end + 2]):
                group += bands[end]
                end += 1
            yield group
            start = end

    def _goes_on(self, group: list[Line], band: list[Line], below: list[list[Line]]) -> bool:
        count = len(self._columns(group))
        together = len(self._columns([*group, *band]))
        if together < 2:
            return False
        if count == 1 or len(band) > 1 or not below or not self.stands_out(band[0].style):
            return True
        # A short heading fits in the first column, but may stand over all that comes below it.
        spans = len(self._columns([*group, *below[0]])) == 1
        is_first = band[0].left < self._columns(group)[1][0].left - self._body.size
        tops = [min(column, key=lambda each: each.base) for column in self._columns(below[0])]
        is_clear = band[0].top - max(each.bottom for each in group) > 0.7 * self._body.size
        are_level = len(tops) >= count and all(abs(e.base - tops[0].base) < 1 for e in tops)
        return not (is_first and (spans or (is_clear and are_level)))

    def _columns(self, lines: Sequence[Line]) -> list[list[Line]]:
        columns: list[list[Line]] = []
        edge = float("-inf")
        for line in sorted(lines, key=lambda each: each.left):
            if line.left - edge > _GUTTER * self._body.size:
                columns.append([])
            columns[-1].append(line)
            edge = max(edge, line.right)
        return columns

    def _table(self, columns: list[list[Line]]) -> Iterator[Column | Table]:
        """What stands above or below it in the first column alone is no part of it."""
        others = [line for column in columns[1:] for line in column]
        top, bottom = min(each.top for each in others), max(each.bottom for each in others)
        first = sorted(columns[0], key=lambda each: each.base)
        yield Column([each for each in first if each.bottom < top])
        within = [each for each in first if top <= each.bottom and each.top <= bottom]
        columns = [within, *columns[1:]]
        rows: list[list[list[Line]]] = []
        bands = _bands([*within, *others])
        gaps = [0, *(below[0].top - band[-1].bottom for band, below in pairwise(bands))]
        for band, gap in zip(bands, gaps, strict=True):
            cells = [[line for line in band if line in column] for column in columns]
            is_close = gap < max(gaps) - 2  # points
            wraps = not cells[0] or (not all(cells) and (is_close or band[0].text[0].islower()))
            if rows and wraps:
                rows[-1] = [old + new for old, new in zip(rows[-1], cells, strict=True)]
            else:
                rows.append(cells)
        texts = [["\n".join(line.text for line in cell) for cell in row] for row in rows]
        is_bold = all(line.style.bold for cell in rows[0] for line in cell)
        is_wordy = len(columns) > 2 and not any(map(str.isdigit, "".join(texts[0])))
        yield Table(texts, is_bold or is_wordy)
        yield Column([each for each in first if each.top > bottom])


def _bands(lines: Sequence[Line]) -> list[list[Line]]:
    """Lines that overlap from top to bottom, each band in reading order."""
    bands: list[list[Line]] = []
    edge = float("-inf")
    for line in sorted(lines, key=lambda each: each.top):
        if line.top > edge:
            bands.append([])
        bands[-1].append(line)
        edge = max(edge, line.bottom)
    return [sorted(band, key=lambda each: (round(each.base / 3), each.left)) for band in bands]


def _is_table(columns: list[list[Line]]) -> bool:
    """Short cells that stand level with those beside them."""
    words = [median(len(line.text.split()) for line in column) for column in columns]
    if min(words) > _WORDS_OF_A_CELL or sum(each > _WORDS_OF_A_CELL + 1 for each in words) > 1:
        return False
    sparsest, *_, densest = sorted(columns, key=len)
    others = [line for column in columns if column is not sparsest for line in column]
    level = sum(any(map(line.is_level_with, others)) for line in sparsest)
    flows = sum(line.text[0].islower() for line in columns[0]) > len(columns[0]) / 2 > 2
    return level >= _MOSTLY * len(sparsest) and len(densest) <= 4 * len(sparsest) and not flows
