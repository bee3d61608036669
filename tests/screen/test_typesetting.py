import random
import unicodedata

import pytest

from firmware_app.screen.canvas import WHITE
from firmware_app.screen.typesetting import Style, drawable

FACES = [Style(12, WHITE, bold, crisp) for bold in (False, True) for crisp in (False, True)]


def test_no_line_is_wider_than_its_room():
    rng, style = random.Random(0), Style(20, WHITE, bold=True)
    for _ in range(100):
        text, width = "".join(rng.choices("WiÅжm-()  ", k=80)), rng.randint(40, 300)
        lines = style.wrap(text, width)
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        assert max(map(style.width, lines + style.clip(text, width, 2))) <= width


def test_what_the_fonts_lack_is_transliterated_and_control_characters_go():
    assert drawable("Łódź Αθήνα Київ 東京🙂\x1b\n") == "Łódź Αθήνα Київ DongJing "


@pytest.mark.parametrize("style", FACES)
def test_every_letter_of_every_name_in_the_data_has_a_glyph(knowledge, style):
    query = "SELECT group_concat(text, ' ') FROM names"
    names = " ".join(database.rows(query)[0][0] for database in knowledge.databases)
    letters = {
        letter for letter in set(names) if unicodedata.category(letter) in ("Lu", "Ll", "Lo")
    }
    assert len(letters) > 150
    assert [letter for letter in letters if not drawable(letter)] == []
    (missing,) = style.glyphs("\U0010ffff")
    for letter in set(drawable("".join(letters))) - {" "}:
        (glyph,) = style.glyphs(letter)
        assert glyph.mask.getbbox() and glyph != missing, letter


def test_a_web_address_breaks_at_its_joints():
    lines = Style(20, WHITE).wrap("https://www.visit-somewhere.example/museums/gallery", 200)
    assert len(lines) > 2
    assert all(line[-1] in "-/." for line in lines[:-1])


def test_a_distance_is_never_parted_from_its_unit():
    for width in range(80, 300, 10):
        assert any("120 m" in line for line in Style(16, WHITE).wrap("Aino is 120 m east", width))
