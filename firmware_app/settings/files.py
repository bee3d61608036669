"""Writing files so that a reader, or a power cut, finds the old one or the new, whole."""

import fcntl
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

_CHECKSUM = "user.crc32"  # an attribute, so that one rename replaces it with its file


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft's path; the draft becomes `path` if the block ends without an error."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    draft.unlink(missing_ok=True)  # left by a killed build; writers take turns under a lock
    try:
        yield draft
        if path.suffix == ".sqlite":  # which has no checksums of its own
            with suppress(OSError):  # a file system with no attributes
                os.setxattr(draft, _CHECKSUM, _checksum(draft))
        _flush(draft)
        draft.replace(path)
        _flush(path.parent)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def locked(folder: Path, on_wait: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Waits for the other writers of `folder`. The lock ends with the process, however it ends."""
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            on_wait()
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def unused_name(path: Path, reason: str) -> Path:
    """Where to keep what is about to be replaced: settings.toml may get settings.REASON-2.toml."""
    names = (path.with_stem(f"{path.stem}.{reason}-{number}") for number in count(1))
    return next(each for each in names if not each.exists())


def has_changed(database: Path) -> bool:
    """Since `replacing` wrote it. False if there is no telling."""
    try:
        return os.getxattr(database, _CHECKSUM) != _checksum(database)
    except OSError:
        return False


def _checksum(file: Path) -> bytes:
    total = 0
    with file.open("rb") as stream:
        while block := stream.read(2**20):
            total = zlib.crc32(block, total)
    return b"%08x" % total


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
