"""All that the operator owns, as one zip file: settings, sources, corrections and the log."""

import shutil
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware_app.guide.log import log_file
from firmware_app.messages import GuidepostError
from firmware_app.settings.config import load_settings
from firmware_app.settings.files import locked, replacing
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.assembly import Assembly
from firmware_app.upkeep.catalogue import (
    Catalogue,
    catalogue_file,
    keep,
    parse_catalogue,
    read_catalogue,
)
from firmware_app.upkeep.changes import commit

_MOST_BYTES = 1_000_000_000  # once unpacked
_MOST_BYTES_OF_SMALL_FILE = 10_000_000


def back_up(paths: Paths, archive: Path) -> None:
    with locked(paths.home), replacing(archive.absolute()) as draft:
        catalogue = Catalogue(read_catalogue(paths).sources)
        files = [each.path(paths) for each in catalogue.sources if each.file]
        files += filter(Path.exists, (paths.settings_file, log_file(paths)))
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
            packed.writestr(catalogue_file(paths).name, catalogue.as_json())
            for file in files:
                packed.write(file, file.relative_to(paths.home))


def restore(paths: Paths, archive: Path) -> list[str]:
    """Returns the names of the sources. Nothing changes until all has been checked."""
    with locked(paths.home), TemporaryDirectory(prefix="guidepost-") as folder:
        unpacked = replace(paths, home=Path(folder))
        sources = _unpack(archive, unpacked).sources
        assembly = Assembly(paths, load_settings(unpacked).site)
        try:
            before = read_catalogue(paths)
        except GuidepostError:  # a restore is the remedy for that
            before = Catalogue()
        for listing in sources:
            if listing.file:
                keep(paths, listing, listing.path(unpacked))
        commit(paths, assembly, before.changed("restore", list(sources)))
        for source, target in (
            (unpacked.settings_file, paths.settings_file),
            (log_file(unpacked), log_file(paths)),
        ):
            with replacing(target) as draft:
                draft.write_bytes(source.read_bytes() if source.exists() else b"")
    return [each.name for each in sources]


def _unpack(archive: Path, to: Paths) -> Catalogue:
    """Takes out only the files that a home has, by their own names, whatever else is in there."""
    try:
        with zipfile.ZipFile(archive) as packed:

            def take(file: Path, most_bytes: int) -> int:
                entry = packed.getinfo(file.relative_to(to.home).as_posix())
                if entry.file_size > most_bytes:
                    raise GuidepostError(f"{archive} unpacks to more than the limit.")
                file.parent.mkdir(exist_ok=True)
                with packed.open(entry) as stream, file.open("wb") as copy:
                    shutil.copyfileobj(stream, copy)
                return entry.file_size

            take(catalogue_file(to), _MOST_BYTES_OF_SMALL_FILE)
            catalogue = parse_catalogue(catalogue_file(to).read_bytes(), str(archive))
            for file in (to.settings_file, log_file(to)):
                if file.name in packed.namelist():
                    take(file, _MOST_BYTES_OF_SMALL_FILE)
            room = _MOST_BYTES
            for listing in catalogue.sources:
                room -= take(listing.path(to), room) if listing.file else 0
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError) as error:
        raise GuidepostError(f"{archive} is not a whole Guidepost backup: {error}.") from error
    return catalogue
