"""Opens a PDF, says why if it cannot be read, and leaves out running heads and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from typing import Any

import pypdfium2

from firmware_app.importers.documents.blocks import Block, Part
from firmware_app.importers.documents.pdf.layout import Layout
from firmware_app.importers.documents.pdf.lines import Line, Style, lines_of
from firmware_app.importers.documents.pdf.paragraphs import blocks_in
from firmware_app.importers.reading import Job, Problems
from firmware_app.knowledge.progress import tracked
from firmware_app.messages.errors import GuidepostError

_MOST_PAGES = 1000
_MOST_LINES = 3000  # of a page; more are the labels of a map
_FEWEST_LETTERS = 40  # on a page with a picture; fewer are a scanner's stamp
_LEAST_LEGIBLE = 0.6
_MARGIN_LINES = 2
_PAGE_NUMBER = re.compile(
    r"\W*(?:(?:page|p\.) ?)?(?:\d{1,3}|[ivx]{1,4})(?: ?(?:of|/) ?\d+)?\W*", re.I
)
_PRINTED_AT = re.compile(r"[\d./-]{6,10},? \d\d?[:.]\d\d(?: [AP]M)?|file:/.*")  # by a browser
_REMEDY = "Run it through text recognition (OCR), or add the document that it was made from"


def pdf(job: Job) -> Iterator[Block]:
    sheets, scans = _read(job)
    lines = [line for sheet in sheets for line in sheet]
    letters = "".join(line.text for line in lines)
    if not letters:
        raise GuidepostError(f"{job.file} has no text in it: it seems to be scanned. {_REMEDY}.")
    if sum(each.isalnum() or each in " .," for each in letters) < _LEAST_LEGIBLE * len(letters):
        raise GuidepostError(f"{job.file} has fonts that hide which letter is which. {_REMEDY}.")
    problems = Problems(job.file.name, "page")
    for number in scans:
        problems.add("only a picture or a scan, with no text to read", number)
    yield from (Block(Part.PROBLEM, each) for each in problems.messages())
    styles: Counter[Style] = Counter()
    for line in lines:
        styles[line.style] += len(line.text)
    body = styles.most_common(1)[0][0]
    layout = Layout(body)
    sheets = _without_running_heads(sheets, body)
    yield from blocks_in([each for sheet in sheets for each in layout.regions(sheet)], layout)


def _read(job: Job) -> tuple[list[list[Line]], list[int]]:
    """The lines of each page, and the numbers of those that are only pictures."""
    sheets, scans = [], []
    try:
        with closing(pypdfium2.PdfDocument(job.file)) as document:
            if len(document) > _MOST_PAGES:
                raise GuidepostError(f"{job.file} is over the limit of {_MOST_PAGES:,} pages.")
            for number in tracked(range(len(document)), f"Reading {job.file.name}", each=200):
                with closing(document[number]) as page:
                    ways = lines_of(page)
                    if _is_a_picture(page, ways):
                        scans.append(number + 1)
                    else:
                        sheets += ways
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            cause = "is encrypted. Open it with its password, and save a copy without one"
        else:
            cause = "is damaged, or is not a PDF. Save or download it again"
        raise GuidepostError(f"{job.file} {cause}.") from error
    return sheets, scans


def _is_a_picture(page: Any, ways: list[list[Line]]) -> bool:
    letters = sum(len(line.text) for lines in ways for line in lines)
    if not letters or sum(map(len, ways)) > _MOST_LINES:
        return True
    is_cover = any(line.style.size > 16 for lines in ways for line in lines)
    pictures = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    return letters < _FEWEST_LETTERS and not is_cover and any(True for _ in pictures)


def _without_running_heads(sheets: list[list[Line]], body: Style) -> list[list[Line]]:
    """They stand apart at the top or foot, and come again at that height on other pages."""

    def key(line: Line) -> tuple[str, Style, int]:
        return (
            re.sub(r"^\d+\b|\b\d+(?: ?(?:of|/) ?\d+)?$", "", line.text),
            line.style,
            round(line.base / 4),
        )

    margins = [_in_margins(sheet, body) for sheet in sheets]
    repeats = Counter(each for margin in margins for each in set(map(key, margin)))

    def is_running(line: Line) -> bool:
        is_heading = line.style.size > 1.2 * body.size and repeats[key(line)] < len(sheets) / 2
        return any(each.fullmatch(line.text) for each in (_PAGE_NUMBER, _PRINTED_AT)) or (
            repeats[key(line)] > 1 and not is_heading
        )

    kept = []
    for sheet, margin in zip(sheets, margins, strict=True):
        running = list(filter(is_running, margin))
        # A chapter's name beside the page number runs too, though it may come only once.
        beside = [each for each in margin if any(map(each.is_level_with, running))]
        kept.append([line for line in sheet if line not in beside])
    return kept


def _in_margins(sheet: list[Line], body: Style) -> list[Line]:
    """The outermost lines, if a gap or their smallness sets them apart."""
    found: list[Line] = []
    for sign in (1, -1):
        heights = sorted({sign * round(line.base) for line in sheet})[: _MARGIN_LINES + 1]
        apart = [outer for outer, inner in pairwise(heights) if inner - outer > 1.7 * body.size]
        for line in sheet:
            height = sign * round(line.base)
            if (apart and height <= apart[-1]) or (
                height == heights[0] and line.style.size < body.size
            ):
                found.append(line)
    return found
