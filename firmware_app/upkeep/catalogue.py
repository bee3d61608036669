"""The list of a home's sources, and the copies of the operator's files that they are built from."""

import hashlib
import json
import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from firmware_app.messages.errors import GuidepostError
from firmware_app.settings.files import replacing
from firmware_app.settings.paths import Paths

_VERSION = 1


@dataclass(frozen=True)
class Listing:
    name: str
    file: str  # in the home's sources folder; empty for the town that set-up downloads

    def path(self, paths: Paths) -> Path:
        if self.file:
            return _folder(paths) / self.file
        return paths.downloads / "helsinki" / "Helsinki.osm.pbf"


DEFAULTS = (Listing("helsinki", ""),)


def default_site(paths: Paths) -> Path:
    """Set-up builds this once, so that each new home only copies it."""
    return paths.built / "default-site.sqlite"


def read_catalogue(paths: Paths) -> tuple[Listing, ...]:
    file = _catalogue_file(paths)
    if not file.exists():
        return DEFAULTS
    try:
        stored = json.loads(file.read_bytes())
        if stored["version"] > _VERSION:
            raise GuidepostError(f"{file} was written by a newer Guidepost. Upgrade this one.")
        return tuple(Listing(**listing) for listing in stored["sources"])
    except (ValueError, KeyError, TypeError) as error:
        raise GuidepostError(
            f"{file} is damaged. Delete it, then add the files in {_folder(paths)} again."
        ) from error


def write_catalogue(paths: Paths, listings: Sequence[Listing]) -> None:
    stored = {"version": _VERSION, "sources": [asdict(listing) for listing in listings]}
    with replacing(_catalogue_file(paths)) as draft:
        draft.write_text(json.dumps(stored, indent=2) + "\n")


def keep(paths: Paths, name: str, file: Path, ending: str) -> Listing:
    """Copy the file, under a name that differs from that of any version it replaces."""
    with file.open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256").hexdigest()[:12]
    listing = Listing(name, f"{name}.{digest}{ending}")
    with replacing(listing.path(paths)) as draft:
        shutil.copy2(file, draft)
    return listing


def discard(paths: Paths, listings: Sequence[Listing]) -> None:
    """Delete the copies of those that the catalogue does not list."""
    for listing in set(listings) - set(read_catalogue(paths)):
        if listing.file:
            listing.path(paths).unlink(missing_ok=True)


def _folder(paths: Paths) -> Path:
    return paths.home / "sources"


def _catalogue_file(paths: Paths) -> Path:
    return paths.home / "sources.json"
