"""What places and events have in common: a key, a position, prose, a price, other columns."""

import hashlib
import textwrap
from collections import Counter

from firmware_app.importers.sheets import cells
from firmware_app.importers.sheets.headers import ASK
from firmware_app.importers.sheets.positions import checked, middle, pair, point_of
from firmware_app.importers.sheets.table import Row, Table
from firmware_app.knowledge.records import COLUMN, SHORT_TEXT, Naming, Prose, Record
from firmware_app.messages.places import Point

LONGEST_NAME = 200
_LONGEST_ANSWER = 400


class RowReader:
    def __init__(self, table: Table) -> None:
        self.table, self.problems = table, table.problems
        self.points = self._points()
        around = table.job.surroundings
        centre = middle(list(self.points.values()) or [around.point])
        self.country, self.language = around.country_at(centre), around.language_at(centre)
        self._keys: Counter[str] = Counter()
        self._states = {index: self._has_states(index) for index in range(len(table.columns))}
        self._zero_is_no = {
            index: table.job.options.zero_is_no or not all(row.cells[index] for row in table.rows)
            for index in range(len(table.columns))
        }
        # The column with more different values is the more exact.
        self._category_columns = sorted(
            table.indexes("category"), key=lambda i: -len({row.cells[i] for row in table.rows})
        )

    def record(self, row: Row, kind: str, name: str) -> Record:
        """Its id lasts as long as its name and position do."""
        table, point = self.table, self.points.get(row.number)
        key = hashlib.sha256(f"{table.name} {name} {point}".encode()).hexdigest()[:10]
        self._keys[key] += 1
        repeat = f"-{self._keys[key]}" if self._keys[key] > 1 else ""
        record = Record(f"{table.job.source.name}:{key}{repeat}", kind, name, point)
        record.names = [Naming(name, "main", self.language)] if name else []
        for index in table.indexes("alias"):
            others = (text.strip(' "') for text in row.cells[index].replace(";", ",").split(","))
            record.names += [Naming(text[:LONGEST_NAME]) for text in others if text]
        record.add("website", table.cell(row, "website")).add("email", table.cell(row, "email"))
        self._add_phone(record, row)
        self._add_price(record, row)
        add_prose(record, table.cell(row, "description"))
        for index in (*table.indexes(ASK), *table.indexes("remarks")):
            value = self.state(row, index) if self._states[index] else row.cells[index]
            record.add(COLUMN + table.columns[index].label, _shortened(value, _LONGEST_ANSWER))
        return record

    def categories(self, row: Row) -> list[str]:
        return [row.cells[index] for index in self._category_columns if row.cells[index]]

    def is_closed(self, row: Row) -> bool:
        status = self.table.cell(row, "status")
        closed = status and (cells.says(status, "no") or cells.mentions(status, "closed"))
        return bool(closed) or cells.flag(self.table.cell(row, "closed")) == "yes"

    def state(self, row: Row, index: int) -> str:
        """yes, no or limited if the cell is just that, and otherwise its text."""
        text = row.cells[index]
        if text == "0" and not self._zero_is_no[index]:
            header = self.table.columns[index].header
            cause = f"0 under {header!r} may mean no or unknown, and is taken as unknown"
            self.problems.add(f"{cause}. Add --zero-is-no if it means no", row.number)
            return ""
        return cells.flag(text) or text

    def _has_states(self, index: int) -> bool:
        """A column of counts has ones too, and one of grades has an F."""
        values = {row.cells[index] for row in self.table.rows} - {""}
        return all(cells.flag(each) or (len(each) > 2 and not each[0].isdigit()) for each in values)

    def _add_phone(self, record: Record, row: Row) -> None:
        if text := self.table.cell(row, "phone"):
            record.add("phone", cells.phone(text, self.country))
            if "phone" not in record.facts:
                cause = "the phone number is ruined or is none, so it is unknown"
                self.problems.add(f"{cause}. Keep the column as text", row.number, text)

    def _add_price(self, record: Record, row: Row) -> None:
        price = self.table.cell(row, "price")
        free = cells.flag(self.table.cell(row, "free"))
        if cells.says(price, "free") or cells.says(price, "no") or cells.number(price) == 0:
            free, price = "yes", ""
        elif cells.says(price, "yes") and len(price) > 1:
            free, price = "no", ""
        elif any(map(str.isdigit, price)) and not cells.mentions(price, "free"):
            free = free or "no"
        record.add("price", price).add("free", free)

    def _points(self) -> dict[int, Point]:
        table, points, labels = self.table, {}, {}
        for row in table.rows:
            lat, lon, both = (table.cell(row, f) for f in ("latitude", "longitude", "position"))
            if point := point_of(lat, lon) or pair(both or (lat if not lon else "")):
                points[row.number] = point
                name = table.cell(row, "name").partition(" ")[0]
                labels[row.number] = table.cell(row, "venue") or table.cell(row, "address") or name
            elif lat or lon or both:
                cause = (
                    "the position is not a latitude and a longitude in degrees, so it is left out"
                )
                self.problems.add(cause, row.number, f"{lat} {lon} {both}".strip())
        return checked(points, labels, table.job.surroundings, self.problems)


def add_prose(record: Record, text: str) -> None:
    if text := cells.without_markup(text):
        record.passages.append(Prose(text, "description"))
        record.add("description", _shortened(text, 2 * SHORT_TEXT))


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else textwrap.shorten(text, length, placeholder="…")
