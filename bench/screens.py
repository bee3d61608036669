"""Draws the reply to every case at each screen size, checks that it can be read, and times it.

    python bench/screens.py CASES.jsonl... [--sheets FOLDER]

A reply is readable if all its letters are drawn, in order and on the screen, and any QR code
decodes. `--sheets` saves contact sheets of every page.
"""

import argparse
import json
import time
from datetime import datetime
from pathlib import Path
from statistics import median, quantiles
from unittest.mock import patch

import zxingcpp
from PIL import Image

from firmware_app.guide.guide import Guide
from firmware_app.guide.sketching import sketch
from firmware_app.messages import Context
from firmware_app.screen.canvas import Canvas
from firmware_app.screen.screens import Screens
from firmware_app.screen.typesetting import drawable
from firmware_app.settings.config import load_settings
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.sources import open_knowledge

SIZES = ((128, 64), (320, 240), (800, 480))
SHEET = 1640, 1000


def replies(files):
    paths = Paths.resolve()
    settings = load_settings(paths)
    guide, site = Guide(paths, settings, open_knowledge(paths)), settings.site
    for case in (json.loads(line) for file in files for line in file.read_text().splitlines()):
        at = datetime.fromisoformat(case["at"]) if "at" in case else None
        context, situation = Context(), guide.situation(at, clock_trusted=True)
        for turn in case["turns"]:
            reply, context = guide.turn(turn["say"], context, situation)
            yield reply, sketch(reply, context, guide.knowledge, site.location, site.facing)


def drawn(size, reply, way):
    """Every page, and the lines whose ink lies wholly on the screen."""
    lines, write = [], Canvas.write

    def noting(canvas, x, y, texts, style, align=0):
        for row, text in enumerate(texts):
            middle = y + row * style.line_height + style.line_height // 2
            left = round(x - align * style.width(text))
            tops = [(middle + each.top, each.mask.height) for each in style.glyphs(text)]
            upright = all(0 <= top <= size[1] - height for top, height in tops if height)
            if upright and 0 <= left <= size[0] - style.width(text):
                lines.append(text)
        return write(canvas, x, y, texts, style, align)

    with patch.object(Canvas, "write", noting):
        pages = Screens(size).reply(reply, way)
        return [pages.frame(page).image for page in range(len(pages))], lines


def is_readable(reply, way, images, lines):
    shown = "".join(lines)
    sentences = reply.detail.split(". ")  # the one that invites a choice is set with the choices
    for text in (reply.answer, *sentences, *reply.choices, reply.source):
        letters = iter(shown)
        if not all(letter in letters for letter in drawable(text) if letter.isalnum()):
            return False
    wants_code = way is not None and len(way.pins) == 1
    return not wants_code or any(zxingcpp.read_barcodes(each.convert("L")) for each in images)


def save_sheets(images, folder):
    width, height = (side + 8 for side in images[0].size)
    columns, rows = SHEET[0] // width, SHEET[1] // height
    for start in range(0, len(images), columns * rows):
        sheet = Image.new("RGB", (columns * width, rows * height), "grey")
        for index, image in enumerate(images[start : start + columns * rows]):
            sheet.paste(image, (index % columns * width + 4, index // columns * height + 4))
        sheet.save(folder / f"{width - 8}-{start:04}.png", compress_level=1)


def first_page_ms(screens, reply, way):
    started = time.process_time()
    screens.reply(reply, way).frame()
    return (time.process_time() - started) * 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="+", type=Path)
    parser.add_argument("--sheets", type=Path)
    arguments = parser.parse_args()
    found = list(replies(arguments.cases))
    for size in SIZES:
        times = [first_page_ms(Screens(size), *each) for each in found]
        readable, pages, everything = 0, [], []
        for reply, way in found:
            images, lines = drawn(size, reply, way)
            if is_readable(reply, way, images, lines):
                readable += 1
            else:
                print(f"Not readable at {size}: {reply.answer} {reply.detail}")
            pages.append(len(images))
            everything += images if arguments.sheets else []
        if arguments.sheets:
            save_sheets(everything, arguments.sheets)
        print(
            f"{size[0]}x{size[1]}: {readable} of {len(found)} readable; pages: median"
            f" {median(pages):g}, most {max(pages)}; first page: median {median(times):.1f} ms,"
            f" 95th percentile {quantiles(times, n=20)[-1]:.1f} ms"
        )


if __name__ == "__main__":
    main()
