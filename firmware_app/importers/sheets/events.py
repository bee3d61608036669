"""A sheet of events. Its end dates are inclusive, as people mean them."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from firmware_app.importers.events import Times, finish_event, note_if_over
from firmware_app.importers.sheets import cells
from firmware_app.importers.sheets.categories import event_categories
from firmware_app.importers.sheets.dates import Dated, order_of, read_date
from firmware_app.importers.sheets.hours import day_numbers, time_range
from firmware_app.importers.sheets.rows import LONGEST_NAME, RowReader
from firmware_app.importers.sheets.table import Row, Table
from firmware_app.knowledge.records import Record

_DAY = timedelta(days=1)
_MOST_DAYS = 800  # of an event that is on at set times
_MOST_OCCURRENCES = 500_000


class _RefusedError(Exception):
    """Its arguments are the cause, and the cell at fault."""


def read_events(table: Table) -> Iterator[Record]:
    reader, problems = RowReader(table), table.problems
    dated = [(row.number, table.cell(row, f)) for row in table.rows for f in ("starts", "ends")]
    order = order_of(dated, table.job.options.dates, problems)
    occurrences = 0
    for row in table.rows:
        name, venue = table.cell(row, "name"), table.cell(row, "venue")
        try:
            if not name or len(name) > LONGEST_NAME:
                raise _RefusedError("it has no name that can be used", name)
            if reader.is_closed(row):
                raise _RefusedError("it is cancelled", name)
            times = _times(table, row, order)
        except _RefusedError as refusal:
            problems.add(f"refused: {refusal.args[0]}", row.number, refusal.args[1])
            continue
        if (occurrences := occurrences + len(times)) > _MOST_OCCURRENCES:
            raise problems.error(f"over the limit of {_MOST_OCCURRENCES:,} dates", row.number)
        note_if_over(times, table.job, problems, row.number, name)
        event = reader.record(row, "event", name)
        event.times = times
        event.add("category", *event_categories(name, reader.categories(row)))
        yield finish_event(event.add("address", table.cell(row, "address")), venue)


def _times(table: Table, row: Row, order: str) -> Times:
    start = _dated(table, row, "starts", order)
    end = _dated(table, row, "ends", order) if table.cell(row, "ends") else None
    last = end.first if end else start.last or start.first
    if last < start.first:
        raise _RefusedError("it ends before it starts", table.cell(row, "ends"))
    in_cells = (start.time, end.time if end else start.last_time)
    opening = table.cell(row, "start_time") or in_cells[0]
    closing = table.cell(row, "end_time") or in_cells[1]
    days = _days(start.first, last, table.cell(row, "repeats").rstrip("."))
    every_day = len(days) == (last - start.first).days + 1
    if not opening or cells.says(opening, "all_day"):
        spans = [(start.first, last)] if every_day else [(day, day) for day in days]
        return [(_at(first, 0), _at(final, 0) + _DAY) for first, final in spans]
    opens, closes = _clock_times(opening, closing)
    overnight = closes is not None and closes > 24 * 60 and len(days) == 2
    if closes is not None and every_day and last > start.first and (all(in_cells) or overnight):
        return [(_at(start.first, opens), _at(last, closes % (24 * 60)))]
    if len(days) > _MOST_DAYS:
        raise _RefusedError(f"it is on more than {_MOST_DAYS} days", table.cell(row, "ends"))
    return [(_at(day, opens), _at(day, closes or opens)) for day in days]


def _clock_times(opening: str, closing: str) -> tuple[int, int | None]:
    if opening == closing:
        closing = ""
    written = f"{opening} - {closing}" if closing else opening
    if not (found := time_range(written)):
        raise _RefusedError("the time is unclear. Write it as 19:30 or 7.30pm", written)
    return found


def _dated(table: Table, row: Row, field: str, order: str) -> Dated:
    text = table.cell(row, field)
    if not (found := read_date(text, order, table.job.surroundings.timezone)):
        raise _RefusedError("the date is unclear or has no year. Write it as 2027-03-31", text)
    return found


def _days(first: date, last: date, repeats: str) -> list[date]:
    days = [first + number * _DAY for number in range((last - first).days + 1)]
    if not repeats or cells.says(repeats, "once"):
        return days
    wanted = [first.weekday()] if cells.says(repeats, "weekly") else day_numbers(repeats)
    days = [day for day in days if day.weekday() in wanted]
    if not days or first == last:
        raise _RefusedError("a repeat needs an end date, and weekly, daily or its days", repeats)
    return days


def _at(day: date, minutes: int) -> datetime:
    return datetime.combine(day, time()) + timedelta(minutes=minutes)
