import pytest


@pytest.mark.parametrize(
    ("turns", "answer"),
    [
        (("capital of Ghana", "and Togo?"), "Lomé"),
        (("capital of Ghana", "no, I meant Guyana"), "Georgetown"),
        (("where is Ghana", "what do they speak there"), "English"),
        (("capital of Ghana", "say that again"), "Accra"),
        (("how tall is the Eiffel Tower", "in feet?"), "1,083 feet"),
        (("largest country in Africa", "what about Oceania"), "Australia"),
        (("largest country", "and the second?"), "Canada"),
        (
            ("when does the Tidewater Museum close", "what about Sunday"),
            "Closes at 17:00 on Sunday",
        ),
        (
            ("is the Tidewater Museum open on Sunday", "when does it close"),
            "Closes at 17:00 on Sunday",
        ),
        (("when does Boots open on Saturday", "and the day after?"), "Closed on Sunday"),
        (("where is Fenwick Lodge", "is there a pharmacy near it"), "Nightjar Pharmacy, 100 m"),
        (("where is Fenwick Lodge", "the nearest pharmacy to it"), "Nightjar Pharmacy, 100 m"),
        (("capital of Ghana", "any hotels there?"), "I don't know that area"),
        (("list the pharmacies", "address of the second one"), "9 Mill Road"),
        (("nearest pharmacy", "anything else?"), "Nightjar Pharmacy, 700 m"),
        (("nearest pharmacy", "is it open", "another one"), "Nightjar Pharmacy, 700 m"),
        (("where can I eat", "something Thai"), "Sabai Sabai, 500 m"),
        (("what time does it close", "Boots"), "Closes at 17:30 today"),
        (("nearest pharmacy", "thanks", "what's the address"), "1 Quay Lane"),
    ],
)
def test_a_fragment_or_a_pronoun_builds_on_the_last_turn(ask, turns, answer):
    assert ask(*turns).answer == answer


def test_it_is_not_an_earlier_place_when_the_last_was_unknown(ask):
    assert ask("where is Boots", "where is Zanzor Palace", "when does it close").kind == "unknown"


def test_goodbye_wipes_the_slate(ask):
    assert ask("where is Boots", "goodbye", "when does it close").kind == "clarify"


def test_which_of_them_compares_the_whole_of_the_last_list(ask):
    assert ask("which countries border Chile", "which of them is the biggest").answer == "Argentina"
