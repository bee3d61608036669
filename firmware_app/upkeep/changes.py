"""Changing a home's sources. The kiosk has the old data or the new, whole."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from firmware_app.importers.formats import MAP, format_of
from firmware_app.knowledge.records import Dataset
from firmware_app.messages.errors import GuidepostError
from firmware_app.settings.files import locked, replacing
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.assembly import Assembly
from firmware_app.upkeep.catalogue import (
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
from firmware_app.upkeep.imports import read_file

_DEFAULT_RADIUS_KM = 10
_WHOLE_UP_TO = {".osm": 300_000_000, ".pbf": 20_000_000}  # bytes of an extract that is read whole


@dataclass(frozen=True)
class NewSource:
    """A file that has been read, and is not yet a source."""

    listing: Listing
    file: Path
    dataset: Dataset


def remove_source(paths: Paths, name: str) -> str:
    """By its name or its file's. Returns its name."""
    if name.casefold() == WORLD:
        raise GuidepostError(f"The source {WORLD} is built in and cannot be removed.")
    with locked(paths.home):
        before = read_catalogue(paths)
        filed = (each for each in before.sources if is_kept_from(each, Path(name)))
        if not (listing := before.named(name) or next(filed, None)):
            known = ", ".join([WORLD, *(each.name for each in before.sources)])
            raise GuidepostError(f"There is no source named {name}. There are: {known}.")
        staying = [each for each in before.sources if each is not listing]
        commit(paths, Assembly(paths), before.changed(f"remove {listing.name}", staying))
    return listing.name


def is_kept_from(listing: Listing, file: Path) -> bool:
    """Whether the file has the source's name and the ending of its copy."""
    ending = listing.file[len(listing.name) + 1 :].partition(".")[2]  # after the digest
    return file.name.casefold() == f"{listing.name}.{ending}".casefold()


def undo(paths: Paths) -> str:
    """Takes back the last change, and says what it was."""
    with locked(paths.home):
        if not (history := read_catalogue(paths).history):
            raise GuidepostError("There is nothing to undo.")
        change, sources = history[0]
        commit(paths, Assembly(paths), Catalogue(sources, history[1:]))
    return change


def read_source(assembly: Assembly, file: Path, listing: Listing, scratch: Path) -> NewSource:
    """Reads a file. Of a large extract, only the kiosk's area is read and kept."""
    notes = []
    if format_of(file) is MAP:
        is_large = file.stat().st_size > _WHOLE_UP_TO[file.suffix.lower()]
        if radius_km := listing.options.get("radius_km", _DEFAULT_RADIUS_KM if is_large else 0):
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
    return NewSource(listing, file, dataset)


def sources_with(catalogue: Catalogue, added: Sequence[NewSource]) -> list[Listing]:
    replaced = [catalogue.named(each.listing.name) for each in added]
    staying = (each for each in catalogue.sources if each not in replaced)
    return [*(each.listing for each in added), *staying]


def commit(
    paths: Paths, assembly: Assembly, after: Catalogue, added: Sequence[NewSource] = ()
) -> None:
    """Under the home's lock. All that can fail comes before the catalogue is written."""
    try:
        for each in added:
            keep(paths, each.listing, each.file)
        with replacing(paths.site_database) as draft:
            assembly.assemble(after.sources, imported_database(paths), draft)
            write_catalogue(paths, after)
    finally:
        sweep(paths)
