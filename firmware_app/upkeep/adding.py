"""Adding files as sources: their names, what is remembered of them, and the report."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from firmware_app.importers.formats import RECORDING, format_by_ending, format_of
from firmware_app.importers.linking import ONLY_NAMED
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages.errors import GuidepostError
from firmware_app.settings.files import locked
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.assembly import Assembly, describe_failures
from firmware_app.upkeep.catalogue import (
    SOURCE_NAME,
    WORLD,
    Catalogue,
    Listing,
    read_catalogue,
)
from firmware_app.upkeep.changes import NewSource, commit, is_kept_from, read_source, sources_with
from firmware_app.upkeep.imports import entries_in
from firmware_app.upkeep.typed_corrections import CORRECTIONS, replacing_corrections

_MOST_NAMED = 8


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
    notes: list[str] = field(default_factory=list)  # what it does to the rest, and is no fault


def add_sources(
    paths: Paths,
    files: Sequence[Path],
    *,
    name: str | None = None,
    options: Mapping[str, Any] | None = None,
    dry_run: bool = False,
) -> list[Report]:
    """Add all the files or, if one cannot be read, none. Each replaces its namesake."""
    assembly = Assembly(paths)
    with _scratch(paths, dry_run) as scratch:
        before = read_catalogue(paths)
        names = _source_names(paths, before, files) if name is None else [_checked(name)]
        given = [
            (file, _listing(before, each, file, options or {}))
            for file, each in zip(files, names, strict=True)
        ]
        if any(format_of(file) is RECORDING for file in files):
            given = _transcribed(paths, before, given, scratch)
        added = [read_source(assembly, file, listing, scratch) for file, listing in given]
        reports = [_report(each, before) for each in added]
        for at, new in enumerate(added):
            if new.listing.name.casefold() == CORRECTIONS:
                added[at], reports[at].notes = replacing_corrections(paths, assembly, new, scratch)
        sources = sources_with(before, added)
        if dry_run:
            from firmware_app.upkeep.preview import questions_about, sample_answers

            questions = [questions_about(each.dataset) for each in added]
            site = scratch / "site.sqlite"
            assembly.assemble(sources, scratch / "imported.sqlite", site)
            for report, asked in zip(reports, questions, strict=True):
                report.samples = sample_answers(paths, site, asked)
        else:
            site = paths.site_database
            commit(paths, assembly, before.changed(f"add {', '.join(names)}", sources), added)
        for report in reports:
            _add_outcome(report, assembly, Knowledge(site))
    return reports


def _source_names(paths: Paths, before: Catalogue, files: Sequence[Path]) -> list[str]:
    """A file keeps its ending where its stem would take the place of something else."""

    def name_of(file: Path) -> str:
        stem, whole = _stem(file), file.name.replace(":", "-")
        earlier = before.named(stem)
        if before.named(whole):
            return whole
        if earlier and is_kept_from(earlier, file):
            return stem
        earlier_format = earlier and format_by_ending(earlier.path(paths))
        is_unlike = earlier_format and earlier_format.reader != format_of(file).reader
        is_shared = sum(_stem(each).casefold() == stem.casefold() for each in files) > 1
        return whole if is_unlike or is_shared else stem

    names = [_checked(name_of(file)) for file in files]
    if len({each.casefold() for each in names}) < len(names):
        raise GuidepostError("Two files would be one source. Add them one by one, with --name.")
    return names


def _transcribed(
    paths: Paths, before: Catalogue, given: list[tuple[Path, Listing]], scratch: Path
) -> list[tuple[Path, Listing]]:
    """With a transcript for each recording, heard with the names of the files that come with it."""
    from firmware_app.upkeep.transcribing import Transcriber

    (folder := scratch / ".heard").mkdir()
    assembly, site = Assembly(paths), folder / "site.sqlite"
    others = [
        read_source(assembly, *each, folder)
        for each in given
        if format_of(each[0]) is not RECORDING
    ]
    assembly.assemble(sources_with(before, others), folder / "imported.sqlite", site)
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


def _report(new: NewSource, before: Catalogue) -> Report:
    dataset = new.dataset
    kept = entries_in(dataset) + len(dataset.corrections)
    problems, columns = list(dataset.problems), dict(dataset.columns)
    report = Report(dataset.source.name, dataset.read, kept, problems, dataset.refused, columns)
    if earlier := before.named(report.source):
        report.notes.append(f"It replaces the earlier {earlier.name}; `kb undo` brings that back.")
    return report


def _add_outcome(report: Report, assembly: Assembly, site: Knowledge) -> None:
    failures = assembly.failures.get(report.source, {})
    report.problems += describe_failures(failures)
    report.kept -= len(failures)
    report.refused += len(failures)
    report.merged = len(site.having("listed_in", report.source))
    unknown = site.databases[0].rows(
        "SELECT name FROM entities WHERE id > ?1 || ':' AND id < ?1 || ';' AND id LIKE '%' || ?2",
        (report.source, ONLY_NAMED),
    )
    if unknown:
        names = "; ".join(name for (name,) in unknown[:_MOST_NAMED])
        more = f"; ... ({len(unknown):,} in all)" if len(unknown) > _MOST_NAMED else ""
        report.notes.append(f"No source lists these places, so check their spelling: {names}{more}")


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
