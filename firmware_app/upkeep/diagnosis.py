"""Why something failed. Damage inside a file's weights or rows can show as any error at all."""

from pathlib import Path

from firmware_app.knowledge.database import is_sound
from firmware_app.messages import DamagedAssetError, GuidepostError
from firmware_app.neural.manifest import digest
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.ledger import Ledger


def cause_of(error: Exception, paths: Paths) -> str | None:
    """One line for the operator, or None if the fault is Guidepost's own."""
    if isinstance(error, OSError) and error.filename:
        return f"Cannot use {error.filename}: {error.strerror}."
    if isinstance(error, GuidepostError | OSError):
        return str(error)
    damaged = _damaged_file(paths)
    return str(DamagedAssetError(damaged)) if damaged else None


def _damaged_file(paths: Paths) -> Path | None:
    if paths.site_database.exists() and not is_sound(paths.site_database):
        return paths.site_database
    for files in reversed(Ledger.read(paths).outputs.values()):  # what was built comes first
        for name, sha in files.items():
            if digest(paths.assets / name) != sha:
                return paths.assets / name
    return None
