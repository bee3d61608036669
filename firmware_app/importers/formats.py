"""Which importer reads which file."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from firmware_app.importers.osm.town import read_town
from firmware_app.knowledge.records import Dataset
from firmware_app.messages.errors import GuidepostError
from firmware_app.messages.places import Point

LanguageAt = Callable[[Point], str]
_MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Format:
    ending: str
    largest_mb: int
    read: Callable[[Path, str, LanguageAt], Dataset]  # the file, and the source's name


FORMATS = (  # longer endings first
    Format(".osm.pbf", 100, partial(read_town, "pbf")),
    Format(".pbf", 100, partial(read_town, "pbf")),
    Format(".osm", 1000, partial(read_town, "osm")),
)


def format_of(file: Path) -> Format:
    """Refuses a file that is missing, of an unknown kind or too large, without reading it."""
    if not file.is_file():
        raise GuidepostError(
            f"{file} is not a file." if file.exists() else f"{file} does not exist."
        )
    found = next((each for each in FORMATS if file.name.lower().endswith(each.ending)), None)
    if not found:
        endings = ", ".join(each.ending for each in FORMATS)
        raise GuidepostError(f"{file} is not a kind of file that can be added ({endings}).")
    if file.stat().st_size > found.largest_mb * _MEGABYTE:
        raise GuidepostError(
            f"{file} is over the limit of {found.largest_mb} MB. Add one town of it."
        )
    return found
