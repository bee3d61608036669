"""A sheet of corrections, read and written."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from firmware_app.importers.sheets.dates import order_of, read_date
from firmware_app.importers.sheets.table import Table
from firmware_app.knowledge.corrections import ACTIONS, Correction

_HEADERS = {"starts": "from", "ends": "until"}


def read_corrections(table: Table) -> Iterator[Correction]:
    problems = table.problems
    dated = [(row.number, table.cell(row, f)) for row in table.rows for f in _HEADERS]
    order = order_of(dated, table.job.options.dates, problems)
    for row in table.rows:
        said = {field: table.cell(row, field) for field in Correction._fields}
        said["value"] = said["value"] or table.cell(row, "notice")
        said["action"] = said["action"].lower() or ("notice" if table.has("notice") else "")
        days = {field: read_date(said[field], order) for field in _HEADERS if said[field]}
        if said["action"] not in ACTIONS:
            cause = f"refused: the action is none of {', '.join(ACTIONS)}"
            problems.add(cause, row.number, said["action"])
        elif unclear := [said[field] for field, day in days.items() if not day]:
            problems.add("refused: write the date as 2027-03-31", row.number, unclear[0])
        else:
            said |= {field: day.first.isoformat() for field, day in days.items() if day}
            yield Correction(**said)


def is_export(content: bytes) -> bool:
    """Whether it starts as `as_csv` does, however it has been saved since. Or it is empty."""
    return not content or bool(re.match(rb"\W*action\W+place\W+field\W+value", content))


def as_csv(corrections: Iterable[Correction]) -> bytes:
    """Marked as UTF-8 for Excel, and with nothing that a spreadsheet would run as a formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_HEADERS.get(field, field) for field in Correction._fields)
    for each in corrections:
        writer.writerow(f"'{cell}" if cell.startswith(tuple("=+-@")) else cell for cell in each)
    return text.getvalue().encode("utf-8-sig")
