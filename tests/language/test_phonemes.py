import pytest

from firmware_app.language.phonemes import PHONES, blurred, english_phones, pronunciations, skeleton


@pytest.mark.parametrize(
    ("first", "second"),
    [("Nice knight", "nice night"), ("12-ounce", "twelve ounce"), ("Mt. Fuji", "Mount Fuji")],
)
def test_what_sounds_the_same_has_the_same_phones(first, second):
    assert english_phones(first) == english_phones(second)


def test_a_name_has_its_native_pronunciation_after_the_english_one():
    english, native = pronunciations("Jyväskylä", "fi")
    assert (english[0], native[0]) == ("J", "j")


def test_pinyin_is_read_as_pinyin():
    assert pronunciations("Qingdao", "zh")[1].startswith("Ci")


def test_an_acronym_is_both_a_word_and_letters():
    assert {english_phones("ham"), english_phones("H. A. M.")} <= set(pronunciations("HAM", ""))


@pytest.mark.parametrize("name", ["", "?!", "Москва", "東京", "a\0b", "[[x", "Cần Thơ", "x" * 500])
def test_any_text_in_any_language_gives_only_known_phones(name):
    for language in ("", "fi", "ja", "no such"):
        assert set("".join(pronunciations(name, language))) <= set(PHONES)


def test_blurring_merges_voicing_and_a_skeleton_merges_vowels_too():
    pat, bad, bid = map(english_phones, ("pat", "bad", "bid"))
    assert blurred(pat) == blurred(bad) != blurred(bid)
    assert skeleton(pat) == skeleton(bid)
