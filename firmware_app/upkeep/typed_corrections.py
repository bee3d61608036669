"""The source named `corrections`: rows typed one at a time, exported, or replaced by a sheet."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware_app.importers.sheets.cells import cleaned
from firmware_app.importers.sheets.corrections import as_csv, is_export
from firmware_app.importers.sheets.dates import DAY_FIRST, MONTH_FIRST, read_date
from firmware_app.importers.sheets.hours_words import weekday
from firmware_app.knowledge.corrections import Correction
from firmware_app.messages import GuidepostError
from firmware_app.settings.files import locked, unused_name
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.assembly import Assembly
from firmware_app.upkeep.catalogue import Listing, read_catalogue, write_catalogue
from firmware_app.upkeep.changes import NewSource, commit, read_source, sources_with
from firmware_app.upkeep.imports import read_listed
from firmware_app.upkeep.lookup import find_one, sort_of
from firmware_app.upkeep.sources import open_knowledge

CORRECTIONS = "corrections"
_LONGEST = 2000  # characters


def amend(paths: Paths, typed: Correction) -> Correction:
    """Returns it as it is kept. One that cannot be applied changes nothing."""
    if max(map(len, typed)) > _LONGEST:
        raise GuidepostError(f"That is over the limit of {_LONGEST:,} characters.")
    correction = _pinned(paths, Correction(*map(cleaned, typed)))
    assembly = Assembly(paths)
    today = datetime.now(assembly.surroundings.timezone).date()
    if correction.action == "notice":
        correction = _dated(correction, today)
    with locked(paths.home), TemporaryDirectory(prefix="guidepost-") as folder:
        before = read_catalogue(paths)
        listing = before.named(CORRECTIONS) or Listing(CORRECTIONS)
        in_sheet, unexported = (
            [each for each in rows if not _replaces(correction, each)] for rows in _by_origin(paths)
        )
        listing = replace(listing, date=today.isoformat())
        new = _written(assembly, listing, in_sheet, [*unexported, correction], Path(folder))
        assembly.required = new.dataset.corrections[-1]
        change = f"{correction.action} {correction.place or correction.field}"
        commit(paths, assembly, before.changed(change, sources_with(before, [new])), [new])
    return correction


def export(paths: Paths, file: Path) -> int:
    """Returns how many. From then on a sheet that lacks one of them takes it away."""
    if file.suffix.lower() not in (".csv", ""):
        raise GuidepostError(f"The corrections are written as CSV, so {file} must end in .csv.")
    if file.is_file() and not is_export(file.read_bytes()):
        raise GuidepostError(f"{file} holds something else, and was kept. Choose another name.")
    with locked(paths.home):
        rows, catalogue = corrections(paths), read_catalogue(paths)
        sheet = as_csv(rows)
        if file.is_file() and not set(file.read_bytes().splitlines()) <= set(sheet.splitlines()):
            file.rename(unused_name(file, "before-export"))  # it may have edits not yet added
        file.write_bytes(sheet)
        if any(each.unexported for each in catalogue.sources):
            sources = tuple(replace(each, unexported=0) for each in catalogue.sources)
            write_catalogue(paths, replace(catalogue, sources=sources))
    return len(rows)


def replacing_corrections(
    paths: Paths, assembly: Assembly, sheet: NewSource, folder: Path
) -> tuple[NewSource, list[str]]:
    """The sheet with those typed since the last export, which it cannot know of; and notes."""
    if sheet.listing.has_records:
        raise GuidepostError(f"The name {CORRECTIONS} is for corrections. Choose one with --name.")
    rows, notes = sheet.dataset.corrections, []
    try:
        in_sheet, unexported = _by_origin(paths)
    except GuidepostError:  # their file is lost, and a sheet is the remedy
        return sheet, []
    kept = [old for old in unexported if not any(_replaces(new, old) for new in rows)]
    if gone := [old for old in in_sheet if not any(_replaces(new, old) for new in rows)]:
        notes.append(f"Earlier corrections that it takes away: {len(gone):,}. See `kb undo`.")
    if not kept:
        return sheet, notes
    notes.append(f"Corrections typed since the last `kb export`, which stay: {len(kept):,}.")
    return _written(assembly, sheet.listing, rows, kept, folder), notes


def corrections(paths: Paths) -> tuple[Correction, ...]:
    if not (listing := read_catalogue(paths).named(CORRECTIONS)):
        return ()
    if listing.has_records:
        raise GuidepostError(
            f"The source {CORRECTIONS} holds places. Add its file under another --name."
        )
    return read_listed(paths, listing, Assembly(paths).surroundings).corrections


def day_of(text: str, today: date) -> date | None:
    """A date that can be read one way only, with or without its year; a weekday; or today."""
    if (ahead := {"today": 0, "tomorrow": 1}.get(text.lower())) is not None:
        return today + timedelta(days=ahead)
    if (day := weekday(text)) is not None:
        return today + timedelta(days=(day - today.weekday()) % 7)
    for years, written in enumerate((text, f"{text} {today.year}", f"{text} {today.year + 1}")):
        days = {found.first for o in (DAY_FIRST, MONTH_FIRST) if (found := read_date(written, o))}
        if len(days) == 1 and (not years or min(days) >= today):
            return days.pop()
    return None


def _pinned(paths: Paths, correction: Correction) -> Correction:
    """With all that tells its place from any namesake, now and after another import."""
    if correction.action == "add" or (correction.action == "answer" and not correction.place):
        return correction
    knowledge = open_knowledge(paths)
    place = find_one(knowledge, correction.place)
    position = f"{place.point.lat:.5f}, {place.point.lon:.5f}" if place.point else ""
    kind = sort_of(knowledge, place)
    return correction._replace(place=place.name, id=place.id, position=position, kind=kind)


def _dated(notice: Correction, today: date) -> Correction:
    in_text = re.search(r"(?i)\b(?:until|till) ([^,.;]+)|\b(today)\b", notice.value)
    last = notice.ends or (in_text[1] or in_text[2] if in_text else "")
    ends, starts = day_of(last, today), day_of(notice.starts, today)
    if not ends or (notice.starts and not starts):
        unclear = notice.starts if ends else last
        cause = f"The day {unclear!r} is unclear" if unclear else "A notice needs a last day"
        raise GuidepostError(f"{cause}. Give it as --{'from' if ends else 'until'} 2027-03-31.")
    return notice._replace(starts=starts.isoformat() if starts else "", ends=ends.isoformat())


def _by_origin(paths: Paths) -> tuple[Sequence[Correction], Sequence[Correction]]:
    """Those that a sheet has held, and those typed since."""
    rows, listing = corrections(paths), read_catalogue(paths).named(CORRECTIONS)
    first_typed = len(rows) - (listing.unexported if listing else 0)
    return rows[:first_typed], rows[first_typed:]


def _written(
    assembly: Assembly,
    listing: Listing,
    in_sheet: Sequence[Correction],
    unexported: Sequence[Correction],
    folder: Path,
) -> NewSource:
    file = folder / f"{CORRECTIONS}.csv"
    file.write_bytes(as_csv([*in_sheet, *unexported]))
    # The other options say how to read the operator's own sheet, and this is no longer that.
    options = {key: value for key, value in listing.options.items() if key == "credit"}
    listing = replace(listing, options=options, unexported=len(unexported))
    return read_source(assembly, file, listing, folder)


def _replaces(new: Correction, old: Correction) -> bool:
    """A sheet may leave the id out. A notice is posted again to change its last day."""
    same_name = new.place.casefold() == old.place.casefold()
    if new.action != old.action or not (new.id == old.id if new.id else same_name):
        return False
    if new.action in ("fix", "answer"):
        return new.field.casefold() == old.field.casefold()
    if new.action == "notice":
        return (new.value, new.starts) == (old.value, old.starts)
    return new == old
