"""To redraw a golden image, delete it, run the tests, and look at the new one."""

import random
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from firmware_app.messages import Reply, ReplyKind
from firmware_app.screen.canvas import WHITE
from firmware_app.screen.screens import Screens
from firmware_app.screen.type import Style, drawable

HOURS = Reply(
    "is the Ateneum open on Mondays",
    ReplyKind.ANSWER,
    "No, closed on Mondays",
    "Ateneum opens on Tuesday at 10:00.",
    source="OpenStreetMap, 2019",
)
CHOICES = Reply(
    "how far is Kamppi",
    ReplyKind.CLARIFY,
    "Which do you mean?",
    choices=("Kamppi Chapel", "Kampin keskus, Urho Kekkosen katu 1", "K-Market Kamppi"),
)
LONG = Reply(
    "which names does the font have to draw, and what happens if the question is a long one",
    ReplyKind.ANSWER,
    "Many",
    "Αθήνα, Москва, Hà Nội, Łódź, İzmir, Þórshöfn, 東京. " * 6,
    source="The World Factbook, 2025; GeoNames, 2026",
)
SCREENS = {
    "idle": lambda screens: screens.idle(0),
    "listening": lambda screens: screens.listening("Is the Ateneum open on", 8),
    "thinking": lambda screens: screens.thinking("Is the Ateneum open on Mondays"),
    "answer": lambda screens: screens.reply(HOURS).frame(),
    "long": lambda screens: screens.reply(LONG).frame(),
    "choices": lambda screens: screens.reply(CHOICES).frame(picked=1),
    "fault": lambda screens: screens.fault("microphone"),
}
SIZES = [(320, 240), (128, 64), (800, 480)]


@pytest.mark.parametrize(
    ("name", "size"), [(name, SIZES[0]) for name in SCREENS] + [("answer", s) for s in SIZES[1:]]
)
def test_screens_match_their_golden_images(name, size):
    image = SCREENS[name](Screens(size)).image
    golden = Path(__file__).with_name("golden") / f"{name}-{size[0]}x{size[1]}.png"
    if not golden.exists():
        image.save(golden, optimize=True)
        pytest.fail(f"Drew {golden} afresh. Look at it.")
    difference = np.abs(np.asarray(image, int) - np.asarray(Image.open(golden), int))
    assert difference.max() < 64  # builds of FreeType shade edges a little differently


@pytest.mark.parametrize("size", [*SIZES, (240, 320), (64, 64)])
def test_paging_loses_no_letter_of_a_long_reply(size):
    detail = " ".join(f"n{number}" for number in range(300))
    pages = Screens(size).reply(Reply("", ReplyKind.ANSWER, "Many", detail))
    shown = " ".join(pages.frame(page).text for page in range(len(pages)))
    assert [word for word in shown.split() if word.startswith("n")] == detail.split()


@pytest.mark.parametrize("size", SIZES)
def test_the_picked_choice_is_always_on_the_page_shown(size):
    labels = tuple(f"Place {letter}" for letter in "ABCDEFGH")
    pages = Screens(size).reply(Reply("", ReplyKind.CLARIFY, "Which?", choices=labels))
    for index, label in enumerate(labels):
        assert f"→{index + 1}. {label}" in pages.frame(picked=index).text


def test_no_line_is_wider_than_its_room():
    rng, style = random.Random(0), Style(20, WHITE, bold=True)
    for _ in range(100):
        text, width = "".join(rng.choices("WiÅжm-  ", k=80)), rng.randint(40, 300)
        lines = style.wrap(text, width)
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        assert max(map(style.font.getlength, lines + style.clip(text, width, 2))) <= width + 1


def test_what_the_font_lacks_is_transliterated_and_control_characters_go():
    assert drawable("Łódź Αθήνα Київ 東京🙂\x1b\n") == "Łódź Αθήνα Київ DongJing "


def test_a_web_address_breaks_at_its_joints():
    lines = Style(20, WHITE).wrap("https://www.visit-somewhere.example/museums/gallery", 200)
    assert len(lines) > 2
    assert all(line[-1] in "-/." for line in lines[:-1])


def test_choices_that_overflow_say_that_there_are_more():
    labels = tuple(f"Place {letter}" for letter in "ABCDEFGH")
    pages = Screens(SIZES[0]).reply(Reply("", ReplyKind.CLARIFY, "Which?", choices=labels))
    assert f"1/{len(pages)}" in pages.frame().text


def test_each_place_in_a_list_starts_a_line():
    def ink_width(detail):
        image = Screens(SIZES[0]).reply(Reply("", ReplyKind.ANSWER, "Bars", detail)).frame().image
        return np.flatnonzero((np.asarray(image) == (220, 230, 242)).all(axis=2).any(axis=0))[-1]

    assert ink_width("Ba (7 m); Ba (7 m); Ba (7 m).") < ink_width("Ba (7 m), Ba (7 m).") * 0.7


def test_a_distance_is_never_parted_from_its_unit():
    for width in range(80, 300, 10):
        assert any("(120 m" in line for line in Style(16, WHITE).wrap("Aino (120 m east)", width))
