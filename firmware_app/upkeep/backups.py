"""All that the operator owns, as one zip file: settings, sources, corrections and the log."""

import shutil
import zlib
from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from firmware_app.guide.log import log_file
from firmware_app.messages import GuidepostError
from firmware_app.settings.config import load_settings
from firmware_app.settings.files import locked, replacing, unused_name
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.assembly import Assembly
from firmware_app.upkeep.catalogue import (
    Catalogue,
    catalogue_file,
    keep,
    parse_catalogue,
    read_catalogue,
    sources_folder,
)
from firmware_app.upkeep.changes import commit
from firmware_app.upkeep.imports import read_listed

_MOST_BYTES = 1_000_000_000  # once unpacked
_MOST_EXPANSION = 30  # or so many times its own size, if that is more
_MOST_BYTES_OF_SMALL_FILE = 10_000_000


class Restored(NamedTuple):
    sources: list[str]
    set_aside: list[Path]  # what it replaced, and `kb undo` does not bring back


def back_up(paths: Paths, archive: Path) -> None:
    with locked(paths.home):
        catalogue = Catalogue(read_catalogue(paths).sources)
        copies = {each.name: each.path(paths) for each in catalogue.sources if each.file}
        for name, file in copies.items():
            if not file.exists():
                raise GuidepostError(
                    f"The kiosk's copy of the source {name} is lost. Add it again, or remove it."
                )
        _check_replaceable(archive, paths, has_copies=bool(copies))
        files = [*copies.values(), *filter(Path.exists, (paths.settings_file, log_file(paths)))]
        with replacing(archive.absolute()) as draft:
            draft.touch(0o600)  # it holds private columns, and visitors' questions
            with ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as packed:
                packed.writestr(catalogue_file(paths).name, catalogue.as_json())
                for file in files:
                    packed.write(file, file.relative_to(paths.home))


def restore(paths: Paths, archive: Path) -> Restored:
    """Nothing changes until all has been checked, and nothing that it replaces is lost."""
    with locked(paths.home), TemporaryDirectory(prefix="guidepost-") as folder:
        unpacked = replace(paths, home=Path(folder))
        sources = _unpack(archive, unpacked).sources
        assembly = Assembly(paths, load_settings(unpacked).site)
        for listing in sources:
            if listing.file:
                assembly.offer(listing, read_listed(unpacked, listing, assembly.surroundings))
        set_aside = []
        try:
            before = read_catalogue(paths)
        except GuidepostError:  # a restore is the remedy for that
            set_aside.append(_set_sources_aside(paths))
            before = Catalogue()
        for listing in sources:
            if listing.file:
                keep(paths, listing, listing.path(unpacked))
        commit(paths, assembly, before.changed("restore", list(sources)))
        ours, theirs = _content(paths.settings_file), _content(unpacked.settings_file)
        if ours and ours != theirs:
            set_aside.append(unused_name(paths.settings_file, "before-restore"))
            _write(set_aside[-1], ours)
        _write(paths.settings_file, theirs)
        _write(log_file(paths), _joined_logs(log_file(paths), log_file(unpacked)))
    return Restored([each.name for each in sources], set_aside)


def _check_replaceable(archive: Path, paths: Paths, has_copies: bool) -> None:
    """Only an earlier backup is, and not by that of a home that has lost its sources."""
    if archive.is_dir():
        raise GuidepostError(
            f"{archive} is a folder. Name a file, such as {archive / 'kiosk.zip'}."
        )
    if not (archive.exists() and archive.stat().st_size):
        return
    try:
        with ZipFile(archive) as packed:
            names = packed.namelist()
    except BadZipFile:
        names = []
    if catalogue_file(paths).name not in names:
        raise GuidepostError(f"{archive} is no backup, and was kept. Choose another name.")
    if not has_copies and any(each.startswith(f"{sources_folder(paths).name}/") for each in names):
        raise GuidepostError(
            f"{archive} has sources and this kiosk has none of its own, so it was kept."
            " Run `guidepost restore` to bring them back, or choose another name."
        )


def _set_sources_aside(paths: Paths) -> Path:
    """With no catalogue to tell, any of the copies may be newer than the backup."""
    (folder := unused_name(sources_folder(paths), "before-restore")).mkdir()
    for each in filter(Path.exists, (sources_folder(paths), catalogue_file(paths))):
        each.rename(folder / each.name)
    return folder


def _joined_logs(ours: Path, theirs: Path) -> bytes:
    """A question that is in both counts once. Each line starts with its day."""
    lines = Counter(_content(ours).splitlines()) | Counter(_content(theirs).splitlines())
    return b"".join(line + b"\n" for line in sorted(lines.elements()))


def _content(file: Path) -> bytes:
    return file.read_bytes() if file.exists() else b""


def _write(file: Path, content: bytes) -> None:
    with replacing(file) as draft:
        draft.write_bytes(content)


def _unpack(archive: Path, to: Paths) -> Catalogue:
    """Takes out only the files that a home has, by their own names, whatever else is in there."""
    try:
        with ZipFile(archive) as packed:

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
            room = max(_MOST_BYTES, _MOST_EXPANSION * archive.stat().st_size)
            for listing in catalogue.sources:
                room -= take(listing.path(to), room) if listing.file else 0
    except (BadZipFile, zlib.error, KeyError, EOFError, RuntimeError) as error:
        raise GuidepostError(f"{archive} is not a whole Guidepost backup: {error}.") from error
    return catalogue
