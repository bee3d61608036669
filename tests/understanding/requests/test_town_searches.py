import pytest


@pytest.mark.parametrize("question", ["24 hour pharmacy", "a pharmacy that's open late"])
def test_late_or_all_night_is_more_than_open_now(ask, question):
    assert ask(question).about == ("Nightjar Pharmacy",)


def test_a_diet_holds_for_shops_too(ask):
    assert ask("gluten free supermarket").kind == "unknown"


@pytest.mark.parametrize(
    ("question", "word"),
    [("an Irish pub", "Irish"), ("a quiet pub", "quiet")],
)
def test_a_description_that_the_data_lacks_is_owned_up_to(ask, question, word):
    assert f'could not check "{word}"' in ask(question).detail


def test_anywhere_makes_a_search(ask):
    assert ask("is there wifi anywhere").about == ("Sabai Sabai",)


def test_a_radius_may_be_in_m(ask):
    assert ask("a hotel within 200 m").kind == "unknown"
