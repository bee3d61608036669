import random

import pytest

from firmware_app.knowledge.attributes import attributes
from firmware_app.knowledge.categories import categories
from firmware_app.language.phrasings import Phrasebook, sentences
from firmware_app.language.terms import Terms
from firmware_app.messages import GuidepostError
from firmware_app.settings.paths import ENGLISH_DIR
from firmware_app.understanding.words.tagger import NEEDS


def book_of(folder, text):
    (folder / "phrasings").mkdir()
    (folder / "phrasings" / "all.toml").write_text(text)
    return Phrasebook(folder)


def test_a_template_allows_each_choice_and_option(tmp_path):
    book_of(tmp_path, '[macros]\nup = ["high"]\n[x]\nsay = ["how (tall|<up>) is [the] $peak"]')
    assert {" ".join(words) for words in sentences(tmp_path, 100)} == {
        f"how {size} is {the}$peak" for size in ("tall", "high") for the in ("", "the ")
    }


def test_an_undefined_macro_is_named(tmp_path):
    with pytest.raises(GuidepostError, match="<nowhere>"):
        book_of(tmp_path, '[x]\nsay = ["a"]').expand("go <nowhere>", random.Random(0))


def test_every_phrasing_expands_to_plain_words_and_a_real_attribute():
    book, rng = Phrasebook(ENGLISH_DIR), random.Random(0)
    for phrasing in book.phrasings:
        assert set(book.expand(phrasing.template, rng)).isdisjoint("()[]<>|"), phrasing
    assert {each.get("attribute", "category") for each in book.intents.values()} <= set(
        attributes()
    )


def test_every_word_for_a_place_or_a_need_leads_to_a_real_category():
    groups = ("category", "event_kind", *NEEDS)
    named = {
        v for term in Terms(ENGLISH_DIR) if term.group in groups for v in term.value.split("+")
    }
    assert named <= set(categories())
