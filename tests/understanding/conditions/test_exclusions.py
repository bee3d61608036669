import pytest


@pytest.mark.parametrize(
    "turns",
    [
        ("a restaurant that isn't Italian",),
        ("somewhere to eat but not Italian",),
        ("I hate pasta, where can we eat",),
        ("no burgers or pasta, where can we eat",),
        ("anything but Italian",),
        ("where can I eat", "not Italian"),
    ],
)
def test_an_unwanted_cuisine_is_left_out(ask, turns):
    assert ask(*turns).about == ("Sabai Sabai",)


def test_an_unwanted_category_is_left_out(ask_inland):
    assert ask_inland("we're tired of museums, what else is there").about == ("Old Corn Hall",)


def test_a_no_that_narrows_nothing_is_a_question(ask):
    assert ask("no pharmacy nearby?").about == ("Marrable's Pharmacy",)


def test_a_dislike_beside_another_question_changes_nothing(ask):
    assert ask("I hate museums, what's the capital of Ghana").answer == "Accra"


def test_a_count_cannot_leave_things_out(ask):
    assert ask("how many restaurants are not Italian").kind == "unknown"
