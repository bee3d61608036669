"""Opening a home's knowledge. Quick to import, since every question starts here."""

import shutil
from pathlib import Path

from firmware_app.knowledge.database import SCHEMA_VERSION, is_sound
from firmware_app.knowledge.store import Knowledge
from firmware_app.settings.files import locked, replacing
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.catalogue import DEFAULTS, imported_database, read_catalogue


def open_knowledge(paths: Paths) -> Knowledge:
    """A new home is given its default sources first, and an older version's is made anew."""
    if not paths.site_database.exists() or _is_outdated(paths.site_database):
        rebuild_site(paths)
    return Knowledge(paths.site_database, paths.world_database)


def rebuild_site(paths: Paths) -> None:
    """Make the site database anew from the home's files, whatever state it is in."""
    with locked(paths.home), replacing(paths.site_database) as draft:
        listings = read_catalogue(paths).sources
        imported_database(paths).unlink(missing_ok=True)  # older code may have made it
        if listings == DEFAULTS and is_sound(paths.default_site_database):
            shutil.copyfile(paths.default_site_database, draft)
        else:
            from firmware_app.upkeep.assembly import Assembly

            Assembly(paths).assemble(listings, imported_database(paths), draft)


def _is_outdated(database: Path) -> bool:
    with database.open("rb") as file:
        version = int.from_bytes(file.read(64)[60:])  # where SQLite keeps user_version
    return 0 < version < SCHEMA_VERSION
