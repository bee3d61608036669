import pytest


@pytest.mark.parametrize("question", ["Japan embassy", "where is the Japan Embassy"])
def test_a_country_before_embassy_says_whose_it_is(ask_inland, question):
    assert ask_inland(question).about == ("Chancery of Japan",)


def test_a_region_picks_among_namesakes(ask):
    assert ask("what country is London, Ontario in").answer == "Canada"
