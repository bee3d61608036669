import pytest


@pytest.mark.parametrize(
    ("question", "place"),
    [
        ("when does Tidewater close", "Tidewater Museum"),
        ("when does boots close", "Boots"),
        ("when does the exotic garden close", "Jardin Exotique"),
        ("when does the pub close", "The Drowned Bell"),
        ("when does the pharmacy near Fenwick Lodge close", "Nightjar Pharmacy"),
        ("we're off to the Tidewater, when does the museum close", "Tidewater Museum"),
    ],
)
def test_a_place_is_found_by_part_of_its_name_or_by_what_it_is(ask, question, place):
    assert ask(question).about == (place,)


def test_a_word_that_is_also_a_town_needs_evidence(ask):
    assert ask("what time is it").about == ("Galway",)
    assert ask("population of nice").about == ("Nice",)


def test_a_word_for_a_kind_of_place_is_not_part_of_a_name(ask_inland):
    assert ask_inland("where is the old town").kind == "unknown"


def test_initials_are_a_name_even_as_the_first_word(ask):
    assert ask("US population").about == ("United States",)
