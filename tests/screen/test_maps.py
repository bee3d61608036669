import cmath
import math
from dataclasses import replace

import numpy as np
import pytest
import zxingcpp

from firmware_app.messages import Point, Reply, ReplyKind
from firmware_app.messages.sketch import Pin
from firmware_app.screen import maps
from firmware_app.screen.canvas import GREEN, Canvas, Grid
from firmware_app.screen.screens import Screens

PLACE = Reply("where is it", ReplyKind.ANSWER, "240 m north-east", "It is at 4 Rope Walk.")
GRID = Grid((320, 240))


def codes(pages):
    images = (pages.frame(page).image.convert("L") for page in range(len(pages)))
    return [code.text for image in images for code in zxingcpp.read_barcodes(image)]


def middle_of(canvas, colour):
    ys, xs = np.nonzero((np.asarray(canvas.image) == colour).all(axis=2))
    return complex(xs.mean(), ys.mean())


def clockwise_from_up(step):
    return math.degrees(cmath.phase(step * 1j)) % 360


@pytest.mark.parametrize(
    "size", [(128, 64), (320, 240), (800, 480), (240, 320), (240, 240)], ids=str
)
@pytest.mark.parametrize("point", [Point(53.27117, -9.04699), Point(-45.86667, -170.50001)])
def test_the_code_decodes_to_the_place(size, point, way):
    position = f"{point.lat},{point.lon}"
    pages = Screens(size).reply(PLACE, replace(way, destination=point))
    assert codes(pages) == [f"geo:{position}?q={position}"]


@pytest.mark.parametrize(
    ("facing", "turn", "words"),
    [(90, 0, "Straight ahead"), (0, 90, "To your right"), (225, 225, "Behind, to your left")],
)
def test_the_arrow_the_map_and_the_words_follow_the_way_the_kiosk_faces(way, facing, turn, words):
    east = replace(way, pins=(Pin("East", 300),), facing=facing)
    canvas = Canvas(GRID, GRID.palette(GREEN))
    canvas.draw.rectangle((0, 0, 320, 240), "red")
    maps.draw_pointer(canvas, east, 160 + 120j, 100)
    arrow = middle_of(canvas, (0x0B, 0x15, 0x22)) - (159.5 + 119.5j)  # its head is the heavy end
    maps.draw_map(canvas, east, [], (0, 0, 320, 240))
    pin = middle_of(canvas, (0x4F, 0xE0, 0xA8)) - middle_of(canvas, (0x7C, 0xC4, 0xFF))
    for step in (arrow, pin):
        assert abs((clockwise_from_up(step) - turn + 180) % 360 - 180) < 10
    assert words in Screens((320, 240)).reply(PLACE, east).frame().text


def test_with_no_facing_set_nothing_is_said_of_left_or_right(way):
    assert maps.way_in_words(way) == ""


def test_there_is_no_arrow_to_a_place_at_hand_or_from_another_place(way):
    assert maps.points_the_way(way)
    assert not maps.points_the_way(replace(way, from_here=False))
    assert not maps.points_the_way(replace(way, pins=(Pin("Here", 0j),)))


def test_a_list_is_keyed_to_its_pins_by_letters_when_the_choices_have_the_numbers(way):
    screens, two = Screens((800, 480)), replace(way, pins=(Pin("Ann", 90j), Pin("Bo", 90j)))
    reply = replace(PLACE, detail="Ann (90 m north); Bo (90 m north). Say “more”.")
    assert "1. Ann (90 m north)\n2. Bo" in screens.reply(reply, two).frame().text
    pages = screens.reply(replace(reply, choices=("Vegan",)), two)
    assert "A. Ann (90 m north)\nB. Bo (90 m north)\nSay “more”.\n1. Vegan" in pages.frame().text
    assert codes(pages) == []
