"""Changing a home's sources. The kiosk has the old data or the new, whole."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from firmware_app.importers.formats import MAP, RECORDING, format_of
from firmware_app.knowledge.records import Dataset
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages.errors import GuidepostError
from firmware_app.settings.files import locked, replacing
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.assembly import Assembly, describe_failures
from firmware_app.upkeep.catalogue import (
    SOURCE_NAME,
    WORLD,
    Catalogue,
    Listing,
    imported_database,
    keep,
    kept_name,
    read_catalogue,
    sweep,
    write_catalogue,
)
from firmware_app.upkeep.imports import entries_in, read_file

DEFAULT_RADIUS_KM = 10
_WHOLE_UP_TO = {".osm": 300_000_000, ".pbf": 20_000_000}  # bytes of an extract that is read whole


@dataclass
class Report:
    source: str
    read: int
    kept: int
    problems: list[str]
    refused: int
    columns: dict[str, str]
    merged: int = 0  # of those kept, with what another source lists
    samples: list[dict[str, str]] = field(default_factory=list)


@dataclass(frozen=True)
class Arrival:
    """A file that has been read, and is not yet a source."""

    listing: Listing
    file: Path
    dataset: Dataset


def add_sources(
    paths: Paths,
    files: Sequence[Path],
    *,
    name: str | None = None,
    options: Mapping[str, Any] | None = None,
    dry_run: bool = False,
) -> list[Report]:
    """Add all the files or, if one cannot be read, none. Each replaces its namesake."""
    names = [_checked(_stem(file) if name is None else name) for file in files]
    stems = [each.casefold() for each in names]
    names = [  # a.csv beside a.json keeps its ending
        _checked(file.name.replace(":", "-")) if stems.count(each.casefold()) > 1 else each
        for file, each in zip(files, names, strict=True)
    ]
    if len({each.casefold() for each in names}) < len(names):
        raise GuidepostError("Two files would be one source. Add them one by one, with --name.")
    assembly = Assembly(paths)
    with _scratch(paths, dry_run) as scratch:
        before = read_catalogue(paths)
        given = [
            (file, _listing(before, each, file, options or {}))
            for file, each in zip(files, names, strict=True)
        ]
        if any(format_of(file) is RECORDING for file in files):
            given = _transcribed(paths, before, given, scratch)
        arrivals = [arrive(assembly, file, listing, scratch) for file, listing in given]
        reports = list(map(_report, arrivals))
        if dry_run:
            from firmware_app.upkeep.preview import questions_about, sample_answers

            questions = [questions_about(each.dataset) for each in arrivals]
            site = scratch / "site.sqlite"
            assembly.assemble(with_arrivals(before, arrivals), scratch / "imported.sqlite", site)
            for report, asked in zip(reports, questions, strict=True):
                report.samples = sample_answers(paths, site, asked)
        else:
            site = paths.site_database
            after = before.changed(f"add {', '.join(names)}", with_arrivals(before, arrivals))
            switch(paths, assembly, after, arrivals)
        for report in reports:
            _add_outcome(report, assembly, Knowledge(site))
    return reports


def remove_source(paths: Paths, name: str) -> None:
    if name.casefold() == WORLD:
        raise GuidepostError(f"The source {WORLD} is built in and cannot be removed.")
    with locked(paths.home):
        before = read_catalogue(paths)
        if not (listing := before.named(name)):
            known = ", ".join([WORLD, *(each.name for each in before.sources)])
            raise GuidepostError(f"There is no source named {name}. There are: {known}.")
        staying = [each for each in before.sources if each is not listing]
        switch(paths, Assembly(paths), before.changed(f"remove {listing.name}", staying))


def undo(paths: Paths) -> str:
    """Takes back the last change, and says what it was."""
    with locked(paths.home):
        if not (history := read_catalogue(paths).history):
            raise GuidepostError("There is nothing to undo.")
        change, sources = history[0]
        switch(paths, Assembly(paths), Catalogue(sources, history[1:]))
    return change


def arrive(assembly: Assembly, file: Path, listing: Listing, scratch: Path) -> Arrival:
    """Reads a file. Of a large extract, only the kiosk's area is read and kept."""
    notes = []
    if format_of(file) is MAP:
        is_large = file.stat().st_size > _WHOLE_UP_TO[file.suffix.lower()]
        if radius_km := listing.options.get("radius_km") or DEFAULT_RADIUS_KM * is_large:
            from firmware_app.importers.osm.clipping import clip

            notes = [f"{file.name}: only what lies within {radius_km:g} km of the kiosk is read."]
            (folder := scratch / listing.name).mkdir()
            file = clip(file, assembly.surroundings.point, radius_km, folder)
    dataset = read_file(file, listing, assembly.surroundings)
    listing = replace(
        listing,
        file=kept_name(listing.name, file, format_of(file).ending_of(file)),
        has_records=bool(dataset.records),
        has_corrections=bool(dataset.corrections),
        has_events=any(record.times for record in dataset.records),
    )
    dataset = replace(dataset, problems=(*notes, *dataset.problems))
    assembly.offer(listing, dataset)
    return Arrival(listing, file, dataset)


def with_arrivals(catalogue: Catalogue, arrivals: Sequence[Arrival]) -> list[Listing]:
    replaced = [catalogue.named(each.listing.name) for each in arrivals]
    staying = (each for each in catalogue.sources if each not in replaced)
    return [*(each.listing for each in arrivals), *staying]


def switch(
    paths: Paths, assembly: Assembly, after: Catalogue, arrivals: Sequence[Arrival] = ()
) -> None:
    """Under the home's lock. All that can fail comes before the catalogue is written."""
    try:
        for each in arrivals:
            keep(paths, each.listing, each.file)
        with replacing(paths.site_database) as draft:
            assembly.assemble(after.sources, imported_database(paths), draft)
            write_catalogue(paths, after)
    finally:
        sweep(paths)


def _transcribed(
    paths: Paths, before: Catalogue, given: list[tuple[Path, Listing]], scratch: Path
) -> list[tuple[Path, Listing]]:
    """With a transcript for each recording, heard with the names of the files that come with it."""
    from firmware_app.upkeep.transcribing import Transcriber

    (folder := scratch / ".heard").mkdir()
    assembly, site = Assembly(paths), folder / "site.sqlite"
    others = [
        arrive(assembly, *each, folder) for each in given if format_of(each[0]) is not RECORDING
    ]
    assembly.assemble(with_arrivals(before, others), folder / "imported.sqlite", site)
    transcriber = Transcriber(paths, Knowledge(site, paths.world_database))
    return [
        (transcriber.transcript_of(file, folder) if format_of(file) is RECORDING else file, listing)
        for file, listing in given
    ]


@contextmanager
def _scratch(paths: Paths, dry_run: bool) -> Iterator[Path]:
    """A folder to work in and, for a real change, the home's lock."""
    with TemporaryDirectory(prefix="guidepost-") as folder:
        if dry_run:
            yield Path(folder)
        else:
            with locked(paths.home):
                yield Path(folder)


def _listing(catalogue: Catalogue, name: str, file: Path, given: Mapping[str, Any]) -> Listing:
    """With what was said of the source before, but for its expiry, which was that file's."""
    earlier = catalogue.named(name)
    options = {
        key: value
        for key, value in (earlier.options if earlier else {}).items()
        if key != "expires"
    }
    columns = options.get("columns", {}) | given.get("columns", {})
    options |= {**given, "columns": {key: each for key, each in columns.items() if each}}
    saved = date.fromtimestamp(file.stat().st_mtime).isoformat()
    return Listing(name, date=saved, options={key: each for key, each in options.items() if each})


def _report(arrival: Arrival) -> Report:
    dataset = arrival.dataset
    kept = entries_in(dataset) + len(dataset.corrections)
    problems, columns = list(dataset.problems), dict(dataset.columns)
    return Report(dataset.source.name, dataset.read, kept, problems, dataset.refused, columns)


def _add_outcome(report: Report, assembly: Assembly, site: Knowledge) -> None:
    failures = assembly.failures.get(report.source, {})
    report.problems += describe_failures(failures)
    report.kept -= len(failures)
    report.refused += len(failures)
    report.merged = len(site.having("listed_in", report.source))


def _stem(file: Path) -> str:
    return file.name[: -len(format_of(file).ending_of(file))].replace(":", "-")


def _checked(name: str) -> str:
    if name.casefold() == WORLD:
        raise GuidepostError(
            f"The name {WORLD} is taken by a built-in source. Choose one with --name."
        )
    if not (SOURCE_NAME.fullmatch(name) and name.isprintable()):
        raise GuidepostError(
            f"{name!r} cannot name a source. Choose one with --name: up to 60"
            " characters, starting with a letter or digit, without : or /."
        )
    return name
