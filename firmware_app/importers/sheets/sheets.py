"""A file's grids as one source."""

from collections.abc import Callable

from firmware_app.importers.reading import Job
from firmware_app.importers.sheets.answers import read_answers
from firmware_app.importers.sheets.corrections import read_corrections
from firmware_app.importers.sheets.events import read_events
from firmware_app.importers.sheets.grids import Grid
from firmware_app.importers.sheets.headers import (
    ASK,
    IGNORE,
    PRIVATE,
    SORTS,
    Column,
    fields,
    has_word,
    header_words,
)
from firmware_app.importers.sheets.places import read_places
from firmware_app.importers.sheets.table import Table, tabulate
from firmware_app.knowledge.corrections import Correction
from firmware_app.knowledge.records import Dataset, Record
from firmware_app.messages.errors import GuidepostError

_READERS = {"places": read_places, "events": read_events, "answers": read_answers}
_USED = {  # by the sorts of sheet that have no use for other columns
    "answers": ("question", "answer", "place"),
    "corrections": (*Correction._fields, "notice"),
}


def read_sheets(grids_of: Callable[[Job], list[Grid]], job: Job) -> Dataset:
    _check_meanings(job)
    grids = [grid for grid in grids_of(job) if grid.rows]
    several = len(grids) > 1
    tables = [
        tabulate(job, grid, f"{job.file.name}, {grid.name!r}" if several else job.file.name)
        for grid in grids
    ]
    if not any(table.read for table in tables) and not any(t.sort == "corrections" for t in tables):
        raise GuidepostError(f"{job.file} has no rows under a header.")
    usable = [t for t in tables if _is_usable(t) and not (several and _is_legend(t, tables))]
    if not usable:
        raise _no_names(max(tables, key=lambda table: table.read))
    records: list[Record] = []
    corrections: list[Correction] = []
    for table in tables:
        if not any(table is each for each in usable):
            table.problems.add("passed over, as it is no list of places, events or answers")
        elif table.sort == "corrections":
            corrections += read_corrections(table)
        else:
            records += _READERS[table.sort](table)
    problems = [message for table in tables for message in table.problems.messages()]
    if not (records or corrections) and problems:
        raise GuidepostError(f"Nothing in {job.file} can be used. {' '.join(problems[:3])}")
    read, duplicates = sum(t.read for t in usable), sum(t.duplicates for t in usable)
    return Dataset(
        job.source,
        records,
        read=read,
        refused=read - duplicates - len(records) - len(corrections),
        problems=(*problems, *_unused_overrides(job, tables)),
        columns=tuple(
            (f"{table.name}: {each.header}" if len(usable) > 1 else each.header, _told(each, table))
            for table in usable
            for each in table.columns
            if each.header
        ),
        corrections=tuple(corrections),
    )


def _is_usable(table: Table) -> bool:
    """Toilets need no name, if they have a position."""
    located = table.sort == "places" and table.has("position", "latitude")
    return table.has_header and (table.sort in _USED or table.has("name") or located)


def _is_legend(table: Table, tables: list[Table]) -> bool:
    """A sheet that explains the others: it says so, or it lists their headers."""
    headers = {header_words(c.header) for each in tables if each is not table for c in each.columns}
    lists_headers = table.mostly(0, lambda text: header_words(text) in headers)
    has_substance = table.has("position", "latitude", "address", "starts", "question", "action")
    return not has_substance and (has_word(table.name, "legend") or lists_headers)


def _no_names(table: Table) -> GuidepostError:
    if not table.has_header:
        return table.problems.error(
            "it has no header. Add a first row such as Name, Type, Lat, Lon or Question, Answer"
        )
    headers = ", ".join(repr(each.header[:30]) for each in table.columns[:12])
    return table.problems.error(
        f"no column of names was found among {headers}. Say which it is: --map 'HEADER=name'"
    )


def _check_meanings(job: Job) -> None:
    known = dict.fromkeys(
        [*(each for sort in SORTS for each in fields(sort)), ASK, PRIVATE, IGNORE]
    )
    for header, choice in job.options.columns.items():
        if choice.partition(":")[0] not in known:
            raise GuidepostError(
                f"{header!r} cannot be {choice!r}. Choose from: {', '.join(sorted(known))}."
            )


def _unused_overrides(job: Job, tables: list[Table]) -> list[str]:
    present = {header_words(each.header) for table in tables for each in table.columns}
    return [
        f"{job.file.name}: there is no column {header!r} to map."
        for header in job.options.columns
        if header_words(header) not in present
    ]


def _told(column: Column, table: Table) -> str:
    if table.sort in _USED and column.meaning not in _USED[table.sort]:
        return IGNORE
    return f"{ASK}:{column.label}" if column.meaning == ASK else column.meaning
