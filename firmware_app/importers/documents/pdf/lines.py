"""A page's letters as lines, each of one column or one cell."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from ctypes import c_double, create_string_buffer
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from firmware_app.importers.documents.blocks import BULLET

_WORD_GAP, _CELL_GAP, _STRETCHED_SPACE = 0.17, 0.9, 1.5  # in sizes of the type
_WIDEST_JUSTIFIED = 10
_MOST_SHAPES = 2000
_ASKEW = 0.1  # of a right angle: a watermark, or a sticker
_LINE_END_HYPHEN = "\x02"  # as PDFium gives it
_BOLD_FONTS = (b"bold", b"black", b"heavy", b"demi", b"cmbx", b"-medi")


class Style(NamedTuple):
    size: float  # points
    bold: bool


@dataclass(frozen=True)
class Line:
    text: str
    left: float
    right: float
    base: float  # downwards
    style: Style

    @property
    def top(self) -> float:
        return self.base - 0.75 * self.style.size

    @property
    def bottom(self) -> float:
        return self.base + 0.15 * self.style.size

    def is_level_with(self, other: "Line") -> bool:
        return abs(self.base - other.base) < 0.5 * max(self.style.size, other.style.size)


def lines_of(page: Any) -> list[list[Line]]:
    """A list for each way up, since a folded leaflet may have panels upside down."""
    runs: dict[int, list[list[Line]]] = defaultdict(list)
    for turns, letter, after_space in _letters(page.get_textpage()):
        last = runs[turns][-1][-1] if runs[turns] else None
        gap = (letter.left - last.right) / letter.style.size if last else 0
        widest = _STRETCHED_SPACE if after_space else _CELL_GAP
        if not (last and last.is_level_with(letter) and -1.5 < gap < widest):
            runs[turns].append([])
        elif gap > _WORD_GAP or after_space:
            letter = Line(f" {letter.text}", letter.left, letter.right, letter.base, letter.style)
        runs[turns][-1].append(letter)
    ways = [_justified(_mended(list(map(_joined, each)))) for each in runs.values()]
    dots = list(_dots(page))
    return sorted(([_bulleted(e, dots) for e in lines] for lines in ways), key=len, reverse=True)


def _dots(page: Any) -> Iterator[tuple[float, float]]:
    """The centres of bullets that are drawn and not written, as a browser's are."""
    for shape in islice(page.get_objects([pdfium.FPDF_PAGEOBJ_PATH], max_depth=1), _MOST_SHAPES):
        left, bottom, right, top = shape.get_bounds()
        if 2 < right - left < 6 and abs(right - left - (top - bottom)) < 0.5:
            yield (left + right) / 2, -(top + bottom) / 2


def _bulleted(line: Line, dots: list[tuple[float, float]]) -> Line:
    for x, y in dots:
        if line.top < y < line.base and 0 < line.left - x < 1.5 * line.style.size:
            return replace(line, text=f"• {line.text}", left=x)
    return line


def _letters(text_page: Any) -> Iterator[tuple[int, Line, bool]]:
    """Each with its quarter turns, and whether the writer typed a space before it."""
    page, after_space = text_page.raw, False
    box, matrix, x, y = pdfium.FS_RECTF(), pdfium.FS_MATRIX(), c_double(), c_double()
    font = create_string_buffer(128)
    for at in range(text_page.count_chars()):
        text = chr(min(pdfium.FPDFText_GetUnicode(page, at), 0x10FFFF))
        if text.isspace():
            after_space |= not pdfium.FPDFText_IsGenerated(page, at)
            continue
        pdfium.FPDFText_GetMatrix(page, at, matrix)
        turning = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        size = abs(pdfium.FPDFText_GetFontSize(page, at)) * math.hypot(matrix.c, matrix.d)
        if size < 1 or abs(turning - round(turning)) > _ASKEW:
            continue
        pdfium.FPDFText_GetLooseCharBox(page, at, box)
        pdfium.FPDFText_GetCharOrigin(page, at, x, y)
        pdfium.FPDFText_GetFontInfo(page, at, font, len(font), None)
        upright = (-1j) ** round(turning)
        corners = (complex(box.left, box.bottom), complex(box.right, box.top))
        left, right = sorted((corner * upright).real for corner in corners)
        base = -(complex(x.value, y.value) * upright).imag
        style = Style(round(size * 2) / 2, any(name in font.value.lower() for name in _BOLD_FONTS))
        letter = Line(text.replace(_LINE_END_HYPHEN, "-"), left, right, base, style)
        yield round(turning) % 4, letter, after_space
        after_space = False


def _joined(parts: list[Line], between: str = "") -> Line:
    """It is bold only if all its words are."""
    worded = [each for each in parts if any(map(str.isalnum, each.text))] or parts
    size = Counter(each.style.size for each in worded).most_common(1)[0][0]
    base = next(each.base for each in worded if each.style.size == size)
    text = between.join(each.text for each in parts)
    style = Style(size, all(each.style.bold for each in worded))
    return Line(text, parts[0].left, parts[-1].right, base, style)


def _mended(lines: list[Line]) -> list[Line]:
    """Joins a bullet to its item, and drops the copy that makes a shadow."""
    mended: list[Line] = []
    for line in lines:
        last = mended[-1] if mended else None
        if last and last.is_level_with(line):
            if last.text == line.text and line.left < last.right:
                continue
            if (bullet := BULLET.match(f"{last.text} {line.text}")) and bullet.end() > len(
                last.text
            ):
                line = _joined([mended.pop(), line], " ")
        mended.append(line)
    return mended


def _justified(lines: list[Line]) -> list[Line]:
    """Words that are spread evenly across the width of the line above or below are one line."""
    rows: list[list[Line]] = []
    for line in lines:
        if not (rows and rows[-1][-1].is_level_with(line) and line.left > rows[-1][-1].right):
            rows.append([])
        rows[-1].append(line)
    whole: list[Line] = []
    for at, row in enumerate(rows):
        gaps = [(b.left - a.right) / a.style.size for a, b in pairwise(row)]
        is_even = gaps and max(gaps) < min(_WIDEST_JUSTIFIED, min(gaps) + 0.3)
        beside = [each[0] for each in rows[max(at - 2, 0) : at + 3] if len(each) == 1]
        fills = any(
            abs(each.right - row[-1].right) < 2 and each.left < row[0].right for each in beside
        )
        whole += [_joined(row, " ")] if is_even and fills else row
    return whole
