"""Run as a program: prints a workbook's visible sheets as JSON, or else why it cannot."""

import json
import resource
import sys
import zipfile
from datetime import datetime, time, timedelta

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

_MOST_MEMORY = 450_000_000
_MOST_EXPANDED_MB = 250
_MOST_ROWS = 1_100_000


def _sheets(file: str) -> dict[str, list[list[str]]] | str:
    try:
        if zipfile.is_zipfile(file):
            with zipfile.ZipFile(file) as archive:
                if sum(each.file_size for each in archive.infolist()) > _MOST_EXPANDED_MB * 1e6:
                    return f"unpacks to more than the limit of {_MOST_EXPANDED_MB} MB"
        book = CalamineWorkbook.from_path(file)
        return {
            sheet.name: [
                list(map(_text, row))
                for row in book.get_sheet_by_name(sheet.name).to_python(False, _MOST_ROWS)
            ]
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except (CalamineError, zipfile.BadZipFile, OSError) as error:
        return f"is not a readable workbook: {error}"


def _text(cell: object) -> str:
    match cell:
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
