"""The list of a home's sources, and the copies of the operator's files that they are built from."""

import hashlib
import json
import re
import shutil
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from firmware_app.messages.errors import GuidepostError
from firmware_app.settings.files import replacing
from firmware_app.settings.paths import Paths

_VERSION = 2
WORLD = "world"
SOURCE_NAME = re.compile(r"\w[^:/\x00-\x1f]{0,59}")  # it starts ids, and the name of a file
_UNDOABLE = 10  # changes
_DIGEST_IN_NAME = re.compile(r"\.[0-9a-f]{12}\.")


@dataclass(frozen=True)
class Listing:
    name: str
    file: str = ""  # in the home's sources folder; empty for the town that set-up downloads
    date: str = ""  # of the file as it was given
    options: dict[str, Any] = field(default_factory=dict)
    has_records: bool = True
    has_corrections: bool = False
    has_events: bool = False
    unexported: int = 0  # of its last corrections, which were typed and are in no sheet

    def path(self, paths: Paths) -> Path:
        if self.file:
            return sources_folder(paths) / self.file
        return paths.downloads / "helsinki" / "Helsinki.osm.pbf"


DEFAULTS = (Listing("helsinki"),)


@dataclass(frozen=True)
class Catalogue:
    sources: tuple[Listing, ...] = DEFAULTS  # the latest first
    history: tuple[tuple[str, tuple[Listing, ...]], ...] = ()  # a change, and the sources before it

    def named(self, name: str) -> Listing | None:
        return next(
            (each for each in self.sources if each.name.casefold() == name.casefold()), None
        )

    def changed(self, change: str, sources: list[Listing]) -> "Catalogue":
        return Catalogue(tuple(sources), ((change, self.sources), *self.history)[:_UNDOABLE])

    def as_json(self) -> str:
        history = [
            {"change": told, "sources": list(map(asdict, was))} for told, was in self.history
        ]
        stored = {
            "version": _VERSION,
            "sources": list(map(asdict, self.sources)),
            "history": history,
        }
        return json.dumps(stored, indent=2) + "\n"


def read_catalogue(paths: Paths) -> Catalogue:
    file = catalogue_file(paths)
    remedy = "Restore a backup, or move {} away and add those files again."
    if file.exists():
        moved = f"it and {sources_folder(paths)}"
        return parse_catalogue(file.read_bytes(), str(file), remedy.format(moved))
    if _copies(paths):  # which the next change would take for leftovers
        raise GuidepostError(f"{file} is missing. {remedy.format(sources_folder(paths))}")
    return Catalogue()


def parse_catalogue(text: bytes, where: str, remedy: str = "") -> Catalogue:
    try:
        stored = json.loads(text)
        if stored["version"] > _VERSION:
            raise GuidepostError(f"{where} was written by a newer Guidepost. Upgrade this one.")
        history = ((str(e["change"]), _listings(e["sources"])) for e in stored.get("history", ()))
        return Catalogue(_listings(stored["sources"]), tuple(history))
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise GuidepostError(f"{where} is damaged. {remedy}".strip()) from error


def write_catalogue(paths: Paths, catalogue: Catalogue) -> None:
    with replacing(catalogue_file(paths)) as draft:
        draft.write_text(catalogue.as_json())


def kept_name(name: str, file: Path, ending: str) -> str:
    """It differs from that of any other version, so a copy is never overwritten by another."""
    with file.open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256").hexdigest()[:12]
    return f"{name}.{digest}{ending}"


def keep(paths: Paths, listing: Listing, file: Path) -> None:
    if not catalogue_file(paths).exists():  # so that copies without one always mean a loss
        write_catalogue(paths, read_catalogue(paths))
    with replacing(listing.path(paths)) as draft:
        shutil.copyfile(file, draft)


def sweep(paths: Paths) -> None:
    """Deletes the copies that neither the catalogue nor an undo needs."""
    try:
        catalogue = read_catalogue(paths)
    except GuidepostError:  # then any of them may be needed
        return
    states = (catalogue.sources, *(sources for _, sources in catalogue.history))
    needed = {listing.file for sources in states for listing in sources}
    for file in _copies(paths):
        if file.name not in needed:
            file.unlink()


def sources_folder(paths: Paths) -> Path:
    return paths.home / "sources"


def imported_database(paths: Paths) -> Path:
    """The sources without the corrections. It can always be made again."""
    return paths.home / "imported.sqlite"


def catalogue_file(paths: Paths) -> Path:
    return paths.home / "sources.json"


def _copies(paths: Paths) -> list[Path]:
    """Not whatever else the operator has put there."""
    return [file for file in sources_folder(paths).glob("*") if _DIGEST_IN_NAME.search(file.name)]


def _listings(stored: list[dict[str, Any]]) -> tuple[Listing, ...]:
    listings = tuple(Listing(**each) for each in stored)
    for each in listings:
        is_plain = not each.file or re.fullmatch(r"\w[^/\x00]{0,99}", each.file)
        if not (is_plain and SOURCE_NAME.fullmatch(each.name) and isinstance(each.options, dict)):
            raise ValueError(each.name)
    return listings
