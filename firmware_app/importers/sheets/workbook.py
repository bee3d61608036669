"""Run as a program: prints a workbook's visible sheets as JSON, or else why it cannot."""

import json
import resource
import sys
from datetime import date, datetime, time, timedelta

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

_MOST_MEMORY = 450_000_000
_MIDNIGHT = (date(1900, 1, 1), "PT24H00M00S")  # 24:00, as Excel and OpenDocument store it
_MOST_ROWS = 1_100_000


def _sheets(file: str) -> dict[str, list[list[str]]] | str:
    try:
        book = CalamineWorkbook.from_path(file)
        return {
            sheet.name: _rows(book.get_sheet_by_name(sheet.name))
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except (CalamineError, OSError) as error:
        return str(error)


def _rows(sheet: CalamineSheet) -> list[list[str]]:
    """A cell that is merged down a column holds for each of its rows."""
    rows = [list(map(_text, row)) for row in sheet.to_python(False, _MOST_ROWS)]
    try:
        merged = sheet.merged_cell_ranges
    except CalamineError:  # it does not read those of OpenDocument
        merged = None
    for (top, left), (bottom, right) in merged or ():
        for row in rows[top + 1 : bottom + 1] if left == right else ():
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _text(cell: object) -> str:
    match cell:
        case _ if cell in _MIDNIGHT:
            return "24:00"
        case float() if cell.is_integer():
            return str(int(cell))
        case datetime():
            return f"{cell:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
        case time():
            return f"{cell:%H:%M}"
        case timedelta():
            return "{:02}:{:02}".format(*divmod(round(cell.total_seconds() / 60), 60))
    return str(cell)


if __name__ == "__main__":
    hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
    limit = _MOST_MEMORY if hard == resource.RLIM_INFINITY else min(hard, _MOST_MEMORY)
    resource.setrlimit(resource.RLIMIT_DATA, (limit, hard))
    sys.stdout.write(json.dumps(_sheets(sys.argv[1])))
