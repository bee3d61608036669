import pytest

from firmware_app.messages import GuidepostError
from firmware_app.settings.config import Settings
from firmware_app.speech.wake.phrase import Phrase


@pytest.mark.parametrize("text", ["hi", "hey you", "kiosk", "Sheila"])
def test_a_short_phrase_gets_a_warning(text):
    assert "too short" in Phrase(text).warning


@pytest.mark.parametrize("text", [Settings().wake.phrase, "computer", "Hey, Marvin!"])
def test_three_syllables_are_enough(text):
    assert Phrase(text).warning is None


@pytest.mark.parametrize("text", ["", " ?! ", "\0", "x" * 10_000, "123456789 987654321"])
def test_a_phrase_that_cannot_be_said_or_is_too_long_is_refused(text):
    with pytest.raises(GuidepostError, match="wake phrase"):
        Phrase(text)


def test_capitals_and_punctuation_as_typed_do_not_hide_the_usual_spellings():
    assert {"hey marvin", "Hey, Marvin", "Hey Marvin"} <= set(Phrase("HEY - MARVIN!").spellings)


def test_the_phrase_is_found_by_sound_among_other_words():
    words = ["Um,", "yellow", "guide", "post,", "where", "is", "it?"]
    assert Phrase("hello guidepost").find_in(words) == (1, 4)
