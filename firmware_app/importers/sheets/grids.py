"""Rows of text, from delimited files and workbooks."""

import csv
import io
import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from firmware_app.importers.reading import Job
from firmware_app.messages.errors import GuidepostError

MOST_ROWS = 200_000
MOST_COLUMNS = 250
MOST_CELLS = 4_000_000
_SEPARATORS = ",;\t|"
_SAMPLE_LINES = 60
_LONGEST_CELL = 1_000_000  # characters; an outline can be long


@dataclass(frozen=True)
class Grid:
    """Cells as they stand in the file, titles and header included."""

    name: str  # of the sheet or list, if the file can hold several
    rows: list[tuple[int, list[str]]]  # those that are not empty, each with its number
    unit: str = "row"  # what the numbers count


def numbered(job: Job, rows: Iterable[list[str]], first: int = 1) -> list[tuple[int, list[str]]]:
    """Stops at the limits, before the rest is read."""
    kept, cells = [], 0
    for number, row in enumerate(rows, first):
        while row and not row[-1].strip():
            row.pop()
        if row:
            kept.append((number, row))
            cells += len(row)
        if len(kept) > MOST_ROWS + 1 or len(row) > MOST_COLUMNS or cells > MOST_CELLS:
            raise too_large(job)
    return kept


def too_large(job: Job) -> GuidepostError:
    return GuidepostError(
        f"{job.file} is over the limit of {MOST_ROWS:,} rows, {MOST_COLUMNS} columns or"
        f" {MOST_CELLS:,} cells. Split it, or leave out what visitors do not need."
    )


def delimited(job: Job) -> list[Grid]:
    text = job.text()
    csv.field_size_limit(_LONGEST_CELL)
    separator = max(_SEPARATORS, key=lambda each: _regularity(text[:_LONGEST_CELL], each))
    return [Grid("", numbered(job, _records(job, text, separator)))]


def workbook(job: Job) -> list[Grid]:
    """Read by a process with capped memory, since a tiny file can describe a vast sheet."""
    job.refuse_if_vast_unpacked()
    command = [sys.executable, "-Pm", "firmware_app.importers.sheets.workbook", str(job.file)]
    done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL)
    if done.returncode:
        raise too_large(job)
    sheets = json.loads(done.stdout)
    if isinstance(sheets, str):
        raise GuidepostError(
            f"{job.file} is not a readable workbook ({sheets}). Open it, and save it again as"
            " .xlsx with no password."
        )
    return [Grid(name, numbered(job, rows)) for name, rows in sheets.items()]


def _records(job: Job, text: str, separator: str) -> Iterator[list[str]]:
    # The last line is a marker, which only a quote that is never closed can swallow.
    lines = io.StringIO(f"{text}\n\0")
    number = 0
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            number += 1
            if row[-1:] == ["\0"]:
                return
            yield row
    except csv.Error:
        number += 1
    raise GuidepostError(f"{job.file}, row {number}: a quotation mark is never closed.")


def _regularity(text: str, separator: str) -> tuple[int, int]:
    """How many lines have the commonest width. Decimal commas do not split the header."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    widths = Counter(len(row) for row in islice(reader, _SAMPLE_LINES) if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))
