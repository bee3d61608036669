import pytest


@pytest.mark.parametrize("question", ["is Boots opem", "is Boots opne", "is Boots opeen"])
def test_a_slip_of_the_finger_is_mended(ask, question):
    assert ask(question).answer == "Yes, open until 17:30"


@pytest.mark.parametrize("question", ["when does Ikea close", "when does ikea close"])
def test_an_unknown_name_is_not_mended_into_a_word(ask, question):
    assert "ikea" in ask(question).detail.lower()
