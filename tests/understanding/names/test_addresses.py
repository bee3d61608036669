import pytest


@pytest.mark.parametrize(
    "question",
    [
        "how far is 90 Cordwain Street",
        "how far is Cordwain Street 90",
        "how far is 90 Cordwain St",
        "how do I get to number 90 Cordwain Street",
        "my hotel is at 90 Cordwain Street, how do I get there",
    ],
)
def test_a_house_number_is_where_a_place_has_that_address(ask_inland, question):
    assert ask_inland(question).answer == "900 m north"


def test_a_number_that_no_place_has_leaves_the_street(ask_inland):
    assert ask_inland("how far is 9 Cordwain Street").about == ("Cordwain Street",)


def test_a_search_at_a_house_number_starts_from_it(ask_inland):
    assert ask_inland("a pub on Cordwain Street").about == ("The Drowning Man",)
    assert ask_inland("a pub at 90 Cordwain Street").about == ("House of the Shaking Fever",)
