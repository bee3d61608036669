from firmware_app.language.terms import Terms
from firmware_app.settings.paths import ENGLISH_DIR

TERMS = Terms(ENGLISH_DIR)


def test_a_nation_keeps_its_capital_and_a_dish_has_none():
    written = [TERMS.written(each) for each in ("chinese", "italian", "sri lankan", "ice cream")]
    assert written == ["Chinese", "Italian", "Sri Lankan", "ice cream"]


def test_a_plural_follows_the_first_ending_that_fits():
    plurals = [
        TERMS.word("category", each, plural=True) for each in ("pharmacy", "church", "ruins")
    ]
    assert plurals == ["pharmacies", "churches", "ruins"]
