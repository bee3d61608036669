"""Adding and removing a home's sources. The kiosk has the old data or the new, whole."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from firmware_app.importers.formats import format_of
from firmware_app.importers.merging import merge_sources
from firmware_app.importers.world.atlas import WORLD
from firmware_app.knowledge.building import build
from firmware_app.knowledge.records import Dataset
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages.errors import GuidepostError
from firmware_app.messages.places import Point
from firmware_app.settings.files import locked
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.catalogue import (
    DEFAULTS,
    Listing,
    default_site,
    discard,
    keep,
    read_catalogue,
    write_catalogue,
)

_LONGEST_NAME = 60


@dataclass(frozen=True)
class Report:
    source: str
    read: int
    kept: int
    problems: tuple[str, ...]


def add_sources(
    paths: Paths, files: Sequence[Path], *, name: str | None = None, dry_run: bool = False
) -> list[Report]:
    """Add all the files or, if one cannot be read, none. Each replaces its namesake."""
    endings = [format_of(file).ending for file in files]
    names = [
        _checked(_stem(file, ending) if name is None else name)
        for file, ending in zip(files, endings, strict=True)
    ]
    replaced = {each.casefold() for each in names}
    if len(replaced) < len(names):
        raise GuidepostError("Two files would be one source. Add them one by one, with --name.")
    datasets = [_read(paths, file, each) for file, each in zip(files, names, strict=True)]
    reports = [
        Report(each.source.name, each.read, len(each.records), each.problems) for each in datasets
    ]
    if not dry_run:
        with locked(paths.home):
            before = read_catalogue(paths)
            staying = [each for each in before if each.name.casefold() not in replaced]
            added = list(map(partial(keep, paths), names, files, endings))
            try:
                _switch(paths, staying, added, datasets)
            finally:
                discard(paths, [*before, *added])
    return reports


def remove_source(paths: Paths, name: str) -> None:
    if name.casefold() == WORLD:
        raise GuidepostError(f"The source {WORLD} is built in and cannot be removed.")
    with locked(paths.home):
        before = read_catalogue(paths)
        staying = [each for each in before if each.name.casefold() != name.casefold()]
        if len(staying) == len(before):
            known = ", ".join([WORLD, *(each.name for each in before)])
            raise GuidepostError(f"There is no source named {name}. There are: {known}.")
        _switch(paths, staying, [], [])
        discard(paths, before)


def build_default_site(paths: Paths) -> None:
    build_site(default_site(paths), [read_listed(paths, each) for each in DEFAULTS])


def build_site(path: Path, datasets: Sequence[Dataset]) -> None:
    build(path, merge_sources(datasets))


def read_listed(paths: Paths, listing: Listing) -> Dataset:
    try:
        return _read(paths, listing.path(paths), listing.name)
    except GuidepostError as error:
        remedy = f"Add it again, or run `guidepost kb remove {listing.name}`."
        raise GuidepostError(f"The source {listing.name}: {error} {remedy}") from error


def _switch(
    paths: Paths, staying: list[Listing], added: list[Listing], datasets: list[Dataset]
) -> None:
    """The catalogue is written last, so it never lists what could not be built."""
    build_site(paths.site_database, [*datasets, *(read_listed(paths, each) for each in staying)])
    write_catalogue(paths, [*added, *staying])


def _read(paths: Paths, file: Path, name: str) -> Dataset:
    return format_of(file).read(file, name, partial(_language_at, paths))


def _language_at(paths: Paths, point: Point) -> str:
    world = Knowledge(paths.world_database)
    facts = [world.locate(point).id]
    for attribute in ("country", "language", "code"):
        facts = [str(fact.value) for each in facts[:1] for fact in world.facts(each, attribute)]
    return next((code for code in facts if len(code) == 2), "")


def _stem(file: Path, ending: str) -> str:
    return file.name[: -len(ending)].replace(":", "-")


def _checked(name: str) -> str:
    """A name starts the ids of a source's entities, and the name of its file."""
    if name.casefold() == WORLD:
        raise GuidepostError(
            f"The name {WORLD} is taken by a built-in source. Choose one with --name."
        )
    if not (re.fullmatch(rf"\w[^:/]{{0,{_LONGEST_NAME - 1}}}", name) and name.isprintable()):
        raise GuidepostError(
            f"{name!r} cannot name a source. Choose one with --name: up to {_LONGEST_NAME}"
            " characters, starting with a letter or digit, without : or /."
        )
    return name
