"""A sheet of places."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from firmware_app.importers.naming import add_spoken_names
from firmware_app.importers.sheets import cells
from firmware_app.importers.sheets.categories import (
    category_of,
    food_terms,
    is_unknown_type,
    place_categories,
    tags_in,
)
from firmware_app.importers.sheets.headers import ASK, WEEKDAYS
from firmware_app.importers.sheets.hours import hours_with, is_as_written, notation
from firmware_app.importers.sheets.hours_words import bears_on_hours
from firmware_app.importers.sheets.rows import LONGEST_NAME, RowReader
from firmware_app.importers.sheets.table import Row, Table
from firmware_app.knowledge.categories import categories
from firmware_app.knowledge.progress import tracked
from firmware_app.knowledge.records import COLUMN, Record
from firmware_app.language.text import words

_FLAGS = ("wheelchair", "wifi", "outdoor_seating", "takeaway")
_BY_DAY = ("days", "hours", "opens", "closes")
_NEARLY_ALL = 0.9
_PRIORS = {"facility": 0.1, "sight": 0.5, "other": 0.35}


def read_places(table: Table) -> Iterator[Record]:
    reader, problems = RowReader(table), table.problems
    advice = "" if table.has("name") else ". Say which column has names: --map 'HEADER=name'"
    headers = (table.columns[index].header for index in table.indexes("name"))
    titles = (
        *(each for each in headers if category_of(each) != "attraction"),
        table.name,
        table.job.source.name,
    )
    hint = next((each for each in titles if category_of(each) not in ("", "place")), "")
    hint = hint or _prevailing_facility(reader)
    for row, *other_days in tracked(_by_place(table), "Reading places"):
        name = table.cell(row, "name")
        kinds = place_categories(name, reader.categories(row), hint)
        if cause := _refusal(reader, row, name, kinds[0]):
            problems.add(f"refused: {cause}{advice}", row.number, next(filter(None, row.cells)))
            continue
        place = reader.record(row, "venue", name).add("category", *kinds)
        place.add(f"{COLUMN}type", *filter(is_unknown_type, reader.categories(row)))
        facility = categories()[kinds[0]].unnamed
        place.prior = _PRIORS["facility" if facility else "sight" if "sight" in kinds else "other"]
        place.add("address", _address(table, row, reader.language))
        _add_features(place, reader, row)
        if reader.is_closed(row):
            problems.add("marked as closed, so never offered", row.number, name)
            place.add("closed", "yes")
        _add_hours(place, table, [row, *other_days])
        if not place.point:
            problems.add("no position, so found by name and not by distance", row.number, name)
        if name:
            add_spoken_names(place, table.job.surroundings.town.name)
        elif not facility:
            problems.add(f"no name, so found only by its kind{advice}", row.number)
        row.cells.clear()  # so that a large sheet is not held twice
        yield place


def _prevailing_facility(reader: RowReader) -> str:
    """In a nameless list that is nearly all toilets, a row of an unknown type is a toilet too."""
    rows = [] if reader.table.has("name") else reader.table.rows
    kinds = Counter(place_categories("", reader.categories(row), "")[0] for row in rows)
    for kind, count in kinds.most_common(1):
        if categories()[kind].unnamed and count >= _NEARLY_ALL * len(rows):
            return kind
    return ""


def _by_place(table: Table) -> list[list[Row]]:
    """A timetable gives a place a row for each of its days, and they differ in nothing else."""
    if not table.has("days"):
        return [[row] for row in table.rows]
    lasting = [at for at, each in enumerate(table.columns) if each.meaning not in _BY_DAY]
    places: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in table.rows:
        places[tuple(row.cells[at] for at in lasting)].append(row)
    table.duplicates += len(table.rows) - len(places)
    return list(places.values())


def _refusal(reader: RowReader, row: Row, name: str, kind: str) -> str:
    if len(name) > LONGEST_NAME:
        return f"the name is over {LONGEST_NAME} characters"
    if not words(name) and (
        row.number not in reader.points or (not reader.categories(row) and kind == "place")
    ):
        return "it has no name, and no kind and position to be found by"
    if (
        sum(map(bool, row.cells)) == 1
        and len(row.cells) > 2
        and row.cells[0]
        and _is_footnote(name)
    ):
        return "it looks like a note, and not a place"
    return ""


def _is_footnote(text: str) -> bool:
    return ":" in text or text.startswith(("*", "#", "©")) or len(text.split()) > 8


def _address(table: Table, row: Row, language: str) -> str:
    street, number = table.cell(row, "address"), table.cell(row, "number")
    parts = (number, street) if language in ("en", "fr") else (street, number)
    return " ".join(parts).strip() if street else ""


def _add_features(place: Record, reader: RowReader, row: Row) -> None:
    table = reader.table
    for name in _FLAGS:
        for index in table.indexes(name):
            text = reader.state(row, index)
            is_free_wifi = name == "wifi" and cells.says(text, "free")
            place.add(name, "yes" if is_free_wifi else cells.leading_flag(text))
            if text and not cells.flag(text):
                place.add(COLUMN + table.columns[index].label, text)
                if name not in place.facts:
                    cause = (
                        f"{table.columns[index].header!r} is not yes or no, and is shown as written"
                    )
                    table.problems.add(cause, row.number, text)
    if place.values(f"{COLUMN}baby changing") == ["yes"]:
        place.add("category", "baby_changing")
    cuisine = table.cell(row, "cuisine")
    for tag in tags_in(cuisine):
        place.add("cuisine", *(food_terms(tag, "cuisine") or ["_".join(words(tag))]))
    for cell in (cuisine, *reader.categories(row)):
        place.add("diet", *food_terms(cell, "diet"))
        if "food" in place.values("category"):
            place.add("cuisine", *food_terms(cell, "cuisine"))
    stars = table.cell(row, "stars")
    if rating := re.match(r"[1-7]([.,]5)?(?!\d)", stars):
        place.add("stars", float(rating[0].replace(",", ".")))
    elif stars and not stars.strip("*★"):
        place.add("stars", float(len(stars)))


def _add_hours(place: Record, table: Table, rows: list[Row]) -> None:
    if not (text := "; ".join(filter(None, (_typed_hours(table, row) for row in rows)))):
        return
    row = rows[0]
    hours = hours_with(text, "; ".join(_remarks(table, row)))
    place.add("hours", hours)
    if is_as_written(hours):
        cause = "the hours cannot be worked out, so they are shown as written"
        if notation(text):
            cause = "a remark bears on the hours, so both are shown as written"
        table.problems.add(cause, row.number, hours.strip('"'))


def _remarks(table: Table, row: Row) -> Iterator[str]:
    """With the hours of any other season, such as those under "Winter hours"."""
    yield from filter(None, (row.cells[index] for index in table.indexes("remarks")))
    for index in table.indexes(ASK):
        header, text = table.columns[index].header, row.cells[index]
        if text and notation(text) and bears_on_hours(header):
            yield f"{header} {text}"


def _typed_hours(table: Table, row: Row) -> str:
    """From one column, a column for each day, or columns for days, opening and closing."""
    by_day = [f"{day.title()} {text}" for day in WEEKDAYS if (text := table.cell(row, day))]
    times = "-".join(filter(None, (table.cell(row, "opens"), table.cell(row, "closes"))))
    hours = table.cell(row, "hours") or times
    if not hours:
        return "; ".join(by_day)
    days_off = table.cell(row, "days_off")
    closing = (
        f"; {days_off} {_closed_in(days_off)}" if days_off and not cells.flag(days_off) else ""
    )
    return f"{table.cell(row, 'days')} {hours}{closing}".strip()


def _closed_in(days: str) -> str:
    """ "Closed", in the language of the days."""
    said = ("closed", "geschlossen", "fermé", "cerrado", "chiuso")
    return next((word for word in said if notation(f"10:00-11:00; {days} {word}")), said[0])
