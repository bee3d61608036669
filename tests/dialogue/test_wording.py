import pytest

from firmware_app.dialogue.wording import Wording
from firmware_app.language.terms import Terms
from firmware_app.settings.paths import ENGLISH_DIR


@pytest.mark.parametrize(
    ("metres", "unit", "written"),
    [(8848.9, None, "8,849 m"), (-430.6, None, "-431 m"), (-28, "foot", "-91.9 feet")],
)
def test_a_height_keeps_its_unit_above_the_sea_and_below(metres, unit, written):
    assert Wording(ENGLISH_DIR, Terms(ENGLISH_DIR)).quantity(metres, "metre", unit) == written
