"""Which importer reads which file. Each is imported only when it is needed."""

import pkgutil
from dataclasses import dataclass
from pathlib import Path

from firmware_app.importers.reading import Job
from firmware_app.knowledge.records import Dataset
from firmware_app.messages.errors import GuidepostError

_MEGABYTE = 1_000_000
_SHEETS = "sheets.sheets:read_sheets"
_DOCUMENT = "documents.article:read_document"


@dataclass(frozen=True)
class Format:
    endings: tuple[str, ...]  # the longer first
    largest_mb: int
    reader: str  # module:function
    parts: str = ""  # likewise, what gives that reader its rows or blocks

    def read(self, job: Job) -> Dataset:
        reader, *given = (
            pkgutil.resolve_name(f"{__package__}.{name}")
            for name in (self.reader, self.parts)
            if name
        )
        dataset: Dataset = reader(*given, job)
        return dataset

    def ending_of(self, file: Path) -> str:
        return next((each for each in self.endings if file.name.lower().endswith(each)), "")


MAP = Format((".osm.pbf", ".pbf", ".osm"), 5000, "osm.town:read_town")
CALENDAR = Format((".ics", ".ical"), 10, "calendars:read_calendar")
TRANSCRIPT = Format((".transcript",), 5, "documents.transcripts:read_transcript")
RECORDING = Format((".wav", ".flac", ".mp3", ".ogg"), 1000, TRANSCRIPT.reader)  # once transcribed
FORMATS = (
    Format((".csv", ".tsv", ".tab"), 50, _SHEETS, "sheets.grids:delimited"),
    Format((".xlsx", ".xlsm", ".xls", ".ods"), 30, _SHEETS, "sheets.grids:workbook"),
    Format((".geojson", ".json"), 60, _SHEETS, "sheets.json_files:json_lists"),
    Format((".jsonl", ".ndjson"), 60, _SHEETS, "sheets.json_files:json_lines"),
    MAP,
    CALENDAR,
    Format((".wikitext", ".wiki"), 3, "wikivoyage:read_article"),
    Format((".md", ".markdown"), 30, _DOCUMENT, "documents.markup:markdown"),
    Format((".txt", ".text"), 30, _DOCUMENT, "documents.plain:plain_text"),
    Format((".docx",), 50, _DOCUMENT, "documents.markup:word"),
    Format((".html", ".htm", ".xhtml"), 10, _DOCUMENT, "documents.pages:web_page"),
    Format((".pdf",), 200, _DOCUMENT, "documents.pdf.reading:pdf"),
    RECORDING,
    TRANSCRIPT,
)


def format_by_ending(file: Path) -> Format | None:
    return next((each for each in FORMATS if each.ending_of(file)), None)


def format_of(file: Path) -> Format:
    """Refuses a file that is missing, of an unknown kind or too large, without reading it."""
    if file.is_dir():
        raise GuidepostError(f"{file} is a folder. Name the files in it, as in {file / '*'}.")
    if not file.is_file():
        raise GuidepostError(
            f"{file} is not a file." if file.exists() else f"{file} does not exist."
        )
    if not (found := format_by_ending(file)):
        endings = ", ".join(ending for each in FORMATS for ending in each.endings)
        raise GuidepostError(
            f"{file} is not a kind of file that can be added. Save it as one of these: {endings}."
        )
    if file.stat().st_size > found.largest_mb * _MEGABYTE:
        raise GuidepostError(
            f"{file} is over the limit of {found.largest_mb:,} MB. Add a part of it."
        )
    return found
