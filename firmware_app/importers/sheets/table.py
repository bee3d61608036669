"""A grid with its header found, its columns understood and its rows cleaned."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from firmware_app.importers.reading import Job, Problems
from firmware_app.importers.sheets import cells
from firmware_app.importers.sheets.categories import category_of
from firmware_app.importers.sheets.dates import DAY_FIRST, MONTH_FIRST, read_date
from firmware_app.importers.sheets.grids import Grid
from firmware_app.importers.sheets.headers import (
    ASK,
    IGNORE,
    PRIVATE,
    Column,
    column,
    contact_field,
    has_word,
    may_be_name,
    recognised,
)
from firmware_app.importers.sheets.positions import pair
from firmware_app.knowledge.progress import tracked

_HEADER_WITHIN = 30  # rows
_SAMPLED = 200
_PHONE_DIGITS = 9
_MAY_REPEAT = ("category", "alias", "remarks", ASK, PRIVATE, IGNORE)
_COORDINATE = re.compile(r"-?\d{1,3}[.,]\d{2,}")
_CONTACT_DETAIL = re.compile(r"\S@\S+\.\w|^\+?[\d ()/.-]{9,}$")


class Row(NamedTuple):
    number: int
    cells: list[str]


@dataclass
class Table:
    job: Job
    name: str
    problems: Problems
    sort: str = "places"
    columns: list[Column] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    has_header: bool = True
    read: int = 0
    duplicates: int = 0
    _indexes: dict[str, list[int]] = field(default_factory=dict)

    def has(self, *meanings: str) -> bool:
        return any(each.meaning in meanings for each in self.columns)

    def indexes(self, meaning: str) -> list[int]:
        """Call only once the columns are settled."""
        if meaning not in self._indexes:
            found = [index for index, each in enumerate(self.columns) if each.meaning == meaning]
            self._indexes[meaning] = found
        return self._indexes[meaning]

    def cell(self, row: Row, meaning: str) -> str:
        found = self.indexes(meaning)
        return row.cells[found[0]] if found else ""

    def mostly(self, index: int, test: Callable[[str], object]) -> bool:
        sample = self.rows[:: len(self.rows) // _SAMPLED + 1]
        values = [row.cells[index] for row in sample if row.cells[index]]
        return sum(bool(test(value)) for value in values) > len(values) / 2


def tabulate(job: Job, grid: Grid, where: str) -> Table:
    table = Table(job, grid.name, Problems(where, grid.unit))
    if not grid.rows:
        return table
    top = [[cells.cleaned(cell) for cell in row] for _, row in grid.rows[:_HEADER_WITHIN]]
    if grid.unit == "row":
        scores = [(recognised(row, job.options.columns), len(row) > 1) for row in top]
        start = scores.index(max(scores))
    else:
        start = 0
    _add_rows(table, top[start], grid.rows[start + 1 :])
    table.has_header = not _is_a_row_of_data(top[start], table)
    grid.rows.clear()
    for sort in ("corrections", "answers", "events", "places"):
        table.sort = sort
        table.columns = [column(header, sort, job.options.columns) for header in top[start]]
        if _is_of_its_sort(table):
            break
    _go_by_contents(table)
    _keep_the_surest(table)
    if table.sort in ("places", "events") and not table.has("name"):
        _find_name(table)
    return table


def _add_rows(table: Table, headers: list[str], body: list[tuple[int, list[str]]]) -> None:
    seen: dict[int, int] = {}
    width = len(headers)
    for number, row in tracked(body, f"Reading {table.job.file.name}"):
        written = hash(tuple(row))
        row[:] = map(cells.cleaned, row)
        # A header comes again on each printed page, and in part if it is two rows high.
        is_its_second_row = number == body[0][0] and row[0] == headers[0] != ""
        is_header = row == headers or (
            is_its_second_row and not any(map(_COORDINATE.fullmatch, row))
        )
        if is_header or not any(row):
            continue
        first = next(filter(None, row))
        if cells.says(first.rstrip(":"), "total") and sum(map(bool, row)) <= max(width / 2, 2):
            table.problems.add("a line of totals, passed over", number)
            continue
        table.read += 1
        if any(row[width:]):
            cause = "refused: more cells than headers, so a comma or quotation mark is astray"
            table.problems.add(cause, number, first)
        elif seen.setdefault(written, number) != number:
            table.problems.add("the same as an earlier one, and kept once", number, first)
            table.duplicates += 1
        else:
            row += [""] * (width - len(row))
            table.rows.append(Row(number, row))


def _is_a_row_of_data(headers: list[str], table: Table) -> bool:
    """It has a coordinate, or it is one question among others."""
    if recognised(headers, table.job.options.columns) > 1:
        return False
    asks = headers[0].endswith("?") and table.mostly(0, lambda text: text.endswith("?"))
    return asks or any(map(_COORDINATE.fullmatch, headers))


def _is_of_its_sort(table: Table) -> bool:
    if table.sort == "corrections":
        is_notices = table.has("notice") and table.has("ends")
        return table.has("place") and (table.has("action") or is_notices)
    if table.sort == "answers":
        return table.has("question") and table.has("answer")
    starts = [index for index, each in enumerate(table.columns) if each.meaning == "starts"]
    return any(
        table.columns[index].chosen
        or (table.mostly(index, _looks_like_a_date) and not _is_a_survey_date(table, index))
        for index in starts
    )


def _is_a_survey_date(table: Table, index: int) -> bool:
    """A list of places may say when each was looked at: always in the past, and with no time."""

    def is_past(text: str) -> bool:
        found = read_date(text) or read_date(text, MONTH_FIRST)
        return bool(found and found.first <= date.today())

    meanings = {column(each.header, "places", {}).meaning for each in table.columns}
    has_hours = "hours" in meanings and not table.has("start_time")
    is_bare = not table.has("ends", "start_time", "venue") and {"name", "latitude"} <= meanings
    dates = (row.cells[index] for row in table.rows)
    return (has_hours or is_bare) and all(map(is_past, filter(None, dates)))


def _looks_like_a_date(text: str) -> bool:
    """One with no year counts, so that it is refused as an event and not taken for a place."""
    return any(
        read_date(each, order)
        for each in (text, f"{text} 2028", f"{text}/2028")
        for order in (DAY_FIRST, MONTH_FIRST)
    )


def _go_by_contents(table: Table) -> None:
    """Settles the headers that mean different things in different files."""
    people = any(has_word(each.header, "private") for each in table.columns)
    for index, each in enumerate(table.columns):
        contact = contact_field(each.header, table.sort)
        if each.meaning == "location":
            each.meaning, each.rank = "position" if table.mostly(index, pair) else "address", 999
        elif each.chosen:
            continue
        elif each.meaning == "venue" and table.mostly(index, pair):
            each.meaning = "position"
        elif each.meaning == "wifi" and table.mostly(index, lambda text: "." in text):
            each.meaning = "website"  # "Internet"
        elif each.meaning == "closed" and not table.mostly(index, cells.flag):
            each.meaning = "days_off" if table.sort == "places" else ASK
        elif each.meaning == "days" and not table.has("hours", "opens"):
            each.meaning = ASK
        elif each.meaning == "hours" and table.mostly(index, cells.flag):
            each.meaning = "status"  # "Open"
        elif each.meaning in ("starts", "ends") and not table.mostly(index, _looks_like_a_date):
            if table.sort == "events" and table.mostly(index, re.compile(r"\d").search):
                each.meaning = "start_time" if each.meaning == "starts" else "end_time"
            each.rank = 999
        elif contact and not people and not table.has(contact):
            each.meaning = contact if table.mostly(index, _CONTACT_DETAIL.search) else PRIVATE
        elif each.meaning == ASK and table.mostly(index, _is_contact_detail):
            each.meaning = PRIVATE
    for each in table.columns:
        if each.meaning == "hours" and table.has("closes") and not table.has("opens"):
            each.meaning = "opens"  # "Open" beside "Close"


def _is_contact_detail(text: str) -> bool:
    digits = sum(map(str.isdigit, text))
    is_phone = digits >= _PHONE_DIGITS and not re.fullmatch(r"-?\d+\.\d+", text)
    return bool(_CONTACT_DETAIL.search(text)) and ("@" in text or is_phone)


def _keep_the_surest(table: Table) -> None:
    """Of two columns for one field, the other is asked for by its header."""
    taken = set()
    filled = [any(row.cells[i] for row in table.rows) for i in range(len(table.columns))]
    for _, each in sorted(
        zip(filled, table.columns, strict=True), key=lambda p: (not p[0], p[1].rank)
    ):
        if each.meaning in taken and each.meaning not in _MAY_REPEAT:
            spare = each.meaning in ("latitude", "longitude", "position")
            each.meaning = (
                PRIVATE if each.meaning in ("phone", "email") else IGNORE if spare else ASK
            )
        taken.add(each.meaning)


def _find_name(table: Table) -> None:
    """A header such as "Library name" or "Hotel", over texts that mostly differ."""
    for test in (may_be_name, category_of):
        for index, each in enumerate(table.columns):
            distinct = {row.cells[index] for row in table.rows}
            wordy = table.mostly(
                index, lambda text: any(map(str.isalpha, text)) and not cells.flag(text)
            )
            free = each.meaning == ASK and not each.chosen
            if free and test(each.header) and wordy and len(distinct) > len(table.rows) / 2:
                each.meaning = "name"
                return
