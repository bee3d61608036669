"""Real files for the manual's examples to read."""

import csv
import json
import shutil
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import osmium
import pytest
import soundfile
from reportlab.pdfgen.canvas import Canvas

from firmware_app.messages import SAMPLE_RATE
from firmware_app.settings.paths import KB_DIR

EXAMPLES = KB_DIR / "examples"
TOWNS = Path(__file__).parents[2] / "bench/towns"
PROSE = "The old lighthouse was built in 1851, and its lamp still burns every night."
OFFICE = "http://schemas.openxmlformats.org"


def sheet_like(file):
    wanted = "answers" if "faq" in file.stem else file.stem
    return next(EXAMPLES.glob(f"{wanted}.csv"), EXAMPLES / "places.csv")


def write_workbook(file):
    def row(cells):
        texts = (f'<c t="inlineStr"><is><t>{escape(cell)}</t></is></c>' for cell in cells)
        return f"<row>{''.join(texts)}</row>"

    def relation(kind, target):
        return (
            f'<Relationships xmlns="{OFFICE}/package/2006/relationships"><Relationship Id="r1" '
            f'Type="{OFFICE}/officeDocument/2006/relationships/{kind}" Target="{target}"/>'
            "</Relationships>"
        )

    rows = "".join(map(row, csv.reader(sheet_like(file).read_text("utf-8-sig").splitlines())))
    parts = {
        "_rels/.rels": relation("officeDocument", "xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": relation("worksheet", "worksheets/sheet1.xml"),
        "xl/workbook.xml": f'<workbook xmlns:r="{OFFICE}/officeDocument/2006/relationships">'
        '<sheets><sheet name="Places" sheetId="1" r:id="r1"/></sheets></workbook>',
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
    }
    with zipfile.ZipFile(file, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)


def write_map(file):
    with osmium.SimpleWriter(file) as writer:
        for element in osmium.FileProcessor(TOWNS / "monaco.osm"):
            writer.add(element)


def write_pdf(file):
    canvas = Canvas(str(file))
    canvas.drawString(72, 720, PROSE)
    canvas.save()


@pytest.fixture
def write_sample(say):
    """Writes a file of the kind that its name says."""
    case = {"turns": [{"say": "What is the capital of Peru?", "any": ["Lima"]}]}
    question = "Hey navigator, what is the capital of France?"
    writers = {
        ".csv": lambda file: shutil.copy(sheet_like(file), file),
        ".xlsx": write_workbook,
        ".ics": lambda file: shutil.copy(EXAMPLES / "calendar.ics", file),
        ".geojson": lambda file: shutil.copy(EXAMPLES / "viewpoints.geojson", file),
        ".pbf": write_map,
        ".pdf": write_pdf,
        ".md": lambda file: file.write_text(f"# The harbour\n\n{PROSE}"),
        ".txt": lambda file: file.write_text(PROSE),
        ".html": lambda file: file.write_text(f"<h1>The harbour</h1><p>{PROSE}"),
        ".jsonl": lambda file: file.write_text(json.dumps(case)),
        ".wav": lambda file: soundfile.write(file, say(question), SAMPLE_RATE),
        ".mp3": lambda file: soundfile.write(file, say(PROSE), SAMPLE_RATE),
    }

    def write(file):
        if file.suffix in writers and not file.exists():
            writers[file.suffix](file)

    return write
