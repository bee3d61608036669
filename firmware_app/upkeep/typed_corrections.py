"""Corrections typed one at a time. They are rows of the source named `corrections`."""

import re
from datetime import date, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware_app.importers.sheets.cells import cleaned
from firmware_app.importers.sheets.corrections import as_csv
from firmware_app.importers.sheets.dates import DAY_FIRST, MONTH_FIRST, read_date
from firmware_app.importers.sheets.hours_words import weekday
from firmware_app.knowledge.corrections import Correction
from firmware_app.messages import GuidepostError
from firmware_app.settings.files import locked
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.assembly import Assembly
from firmware_app.upkeep.catalogue import Listing, read_catalogue
from firmware_app.upkeep.changes import commit, read_source, sources_with
from firmware_app.upkeep.imports import read_listed
from firmware_app.upkeep.lookup import find_one, sort_of
from firmware_app.upkeep.sources import open_knowledge

SOURCE = "corrections"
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
        earlier = [each for each in corrections(paths) if not _replaces(correction, each)]
        file = Path(folder) / f"{SOURCE}.csv"
        file.write_bytes(as_csv([*earlier, correction]))
        new = read_source(assembly, file, Listing(SOURCE, date=today.isoformat()), Path(folder))
        assembly.required = new.dataset.corrections[-1]
        change = f"{correction.action} {correction.place or correction.field}"
        commit(paths, assembly, before.changed(change, sources_with(before, [new])), [new])
    return correction


def corrections(paths: Paths) -> tuple[Correction, ...]:
    if not (listing := read_catalogue(paths).named(SOURCE)):
        return ()
    if listing.has_records:
        raise GuidepostError(
            f"The source {SOURCE} holds places. Add its file under another --name."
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
        raise GuidepostError("Give a notice's days as --from 2027-03-29 --until 2027-03-31.")
    return notice._replace(starts=starts.isoformat() if starts else "", ends=ends.isoformat())


def _replaces(new: Correction, old: Correction) -> bool:
    if new.action in ("fix", "answer"):
        return (new.action, new.id, new.field.lower()) == (old.action, old.id, old.field.lower())
    return new == old
