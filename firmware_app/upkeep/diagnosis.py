"""Why something failed. Damage inside a file's weights or rows can show as any error at all."""

import os
from collections.abc import Iterator
from pathlib import Path

from firmware_app.knowledge.database import is_sound
from firmware_app.messages import DamagedAssetError, GuidepostError
from firmware_app.neural.manifest import digest
from firmware_app.settings.files import has_changed
from firmware_app.settings.paths import SYSTEM_FILE, Paths
from firmware_app.upkeep.catalogue import imported_database
from firmware_app.upkeep.ledger import Ledger


def cause_of(error: Exception, paths: Paths) -> str | None:
    """One line for the operator, or None if the fault is Guidepost's own."""
    if isinstance(error, PermissionError) and _is_shut_out(paths):
        return (
            "Only the guidepost group may use this kiosk. "
            "Log in again, after `sudo adduser $USER guidepost` if you are not in it."
        )
    if isinstance(error, OSError) and error.filename:
        return f"Cannot use {error.filename}: {error.strerror}."
    if isinstance(error, GuidepostError | OSError):
        return str(error)
    damaged = next(damaged_files(paths), None)
    return str(DamagedAssetError(damaged)) if damaged else None


def _is_shut_out(paths: Paths) -> bool:
    is_installed = SYSTEM_FILE.exists() and f"={paths.home}\n" in SYSTEM_FILE.read_text()
    return is_installed and not os.access(paths.home, os.R_OK)


def damaged_databases(paths: Paths) -> list[Path]:
    """Of the home's own, which are made from its sources."""
    databases = filter(Path.exists, (paths.site_database, imported_database(paths)))
    return [file for file in databases if has_changed(file) or not is_sound(file)]


def damaged_files(paths: Paths) -> Iterator[Path]:
    """Reads every byte. What was built comes before what it was built from."""
    yield from damaged_databases(paths)
    for name, sha in reversed(Ledger.read(paths).files.items()):
        if digest(paths.assets / name) != sha:
            yield paths.assets / name
