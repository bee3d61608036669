"""To redraw a golden image, delete it, run the tests, and look at the new one."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageFilter

from firmware_app.messages import Reply, ReplyKind
from firmware_app.messages.sketch import Pin
from firmware_app.screen.screens import Screens

SIZES = [(128, 64), (320, 240), (800, 480)]
CREDIT = "OpenStreetMap, 2026"
PLACE = Reply(
    "where is the Tidewater Museum",
    ReplyKind.ANSWER,
    "240 m north-east",
    "Tidewater Museum is about 4 min on foot, at 4 Rope Walk.",
    source=CREDIT,
)
PROSE = Reply(
    "when was the lighthouse built",
    ReplyKind.ANSWER,
    "In 1817",
    "The lighthouse was first lit in 1817, after three winters of building.",
    source="Harbour leaflet, 2026",
    marked="in 1817",
    suggestion="When does it open?",
)
NARROWING = Reply(
    "somewhere to eat",
    ReplyKind.ANSWER,
    "42 places to eat",
    "Saffron (90 m north); The Net Loft (150 m west); Oona's (210 m east).",
    choices=("Open now", "Seafood", "Vegan", "Something else"),
    source=CREDIT,
)
EATERIES = (Pin("Saffron", 90j), Pin("The Net Loft", -150 + 20j), Pin("Oona's", 205 - 45j))
CHOICES = Reply(
    "when does the museum close",
    ReplyKind.CLARIFY,
    "Which one?",
    choices=("Tidewater Museum", "Lace Museum", "Museum of the Sea"),
)
UNKNOWN = Reply("who is the mayor", ReplyKind.UNKNOWN, "I don't know", "Ask at the tourist office.")
URGENT = Reply(
    "help", ReplyKind.ANSWER, "Call 112 now", "You are at 1 Quay Lane, Harbourside.", urgent=True
)
SCREENS = {
    "idle": lambda screens, way: screens.idle(0, "hello guidepost"),
    "listening": lambda screens, way: screens.listening("Where is the Tidewater", 8),
    "place": lambda screens, way: screens.reply(PLACE, replace(way, facing=90)).frame(),
    "compass": lambda screens, way: screens.reply(PLACE, way).frame(),
    "map": lambda screens, way: map_page(screens.reply(PLACE, replace(way, facing=90))),
    "prose": lambda screens, way: screens.reply(PROSE).frame(),
    "narrowing": lambda screens, way: screens.reply(NARROWING, replace(way, pins=EATERIES)).frame(),
    "choices": lambda screens, way: screens.reply(CHOICES).frame(picked=1),
    "unknown": lambda screens, way: screens.reply(UNKNOWN).frame(),
    "urgent": lambda screens, way: screens.reply(URGENT).frame(),
    "fault": lambda screens, way: screens.fault("microphone"),
    "flagged": lambda screens, way: screens.flagged(screens.idle(0), "disk", in_words=True),
}


def map_page(pages):
    frames = [pages.frame(page) for page in range(len(pages))]
    return next((frame for frame in frames if "\nMap" in frame.text), frames[0])


def unlikeness(one, other):
    """Blurred, since builds of FreeType shade edges differently and may move a letter a pixel."""
    blur = ImageFilter.GaussianBlur(3)
    one, other = (image.convert("RGB").filter(blur) for image in (one, other))
    return np.asarray(ImageChops.difference(one, other)).max() / 255


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("name", SCREENS)
def test_screens_match_their_golden_images(name, size, way):
    image = SCREENS[name](Screens(size), way).image
    golden = Path(__file__).with_name("golden") / f"{name}-{size[0]}x{size[1]}.png"
    if not golden.exists():
        image.save(golden, optimize=True)
        pytest.fail(f"Drew {golden} afresh. Look at it.")
    assert unlikeness(image, Image.open(golden)) < 0.2


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_comparison_forgives_a_pixel_but_not_a_lost_word(size):
    image, lacking = (
        Screens(size).reply(replace(UNKNOWN, answer=answer)).frame().image
        for answer in ("I don't know", "I don't")
    )
    moved = image.copy()
    moved.paste(image.crop((0, 0, size[0] * 3 // 4, size[1])), (1, 0))
    assert unlikeness(image, moved) < 0.2 < unlikeness(image, lacking)
