"""What can go wrong, and the checks that need no running kiosk. `status` imports this."""

import logging
import os
from enum import StrEnum, auto
from pathlib import Path

log = logging.getLogger(__name__)

LEAST_FREE_BYTES = 5 * 2**20


class Cause(StrEnum):
    """The gravest first."""

    DATABASE = auto()
    MICROPHONE = auto()
    BUTTON = auto()
    ANSWERING = auto()
    DISPLAY = auto()
    DISK = auto()
    CLOCK = auto()
    SETTINGS = auto()
    SPEAKER = auto()
    LIGHT = auto()


Faults = dict[Cause, str]
"""Each with a sentence for the operator."""


def present(*reports: tuple[Cause, str]) -> Faults:
    """The reports that are not empty, the gravest first."""
    faults: Faults = {}
    for cause in Cause:
        if sentences := [text for each, text in reports if each is cause and text]:
            faults[cause] = " ".join(sentences)
    return faults


def log_changes(before: Faults, after: Faults) -> None:
    """A failed question is logged where it is caught, with its place in the code."""
    for cause in Cause:
        if cause is Cause.ANSWERING or after.get(cause) == before.get(cause):
            continue
        if cause in after:
            log.error("%s", after[cause])
        else:
            log.info("The fault has cleared: %s.", cause)


def disk_of(home: Path) -> os.statvfs_result:
    return os.statvfs(next(filter(Path.exists, (home, *home.parents))))


def disk_fault(home: Path) -> str:
    disk = disk_of(home)
    if disk.f_flag & os.ST_RDONLY:
        return f"The disk that holds {home} is read-only. Check the SD card."
    if disk.f_bavail * disk.f_frsize < LEAST_FREE_BYTES or (disk.f_files and not disk.f_favail):
        return f"The disk that holds {home} is full. Free some space."
    return ""
