import random
import string

import pytest

JUMBLE = """
what is the of in near and or not no sorry I mean it there one second more how far many Ghana Accra
Boots Fenwick museum pharmacies Thai euro open closed tomorrow at 7 30 pm 31 February largest
country than from to capital feet 0 99999999999999999999 ² , ? .
"""


@pytest.mark.parametrize(
    "question",
    [
        "Ghana capital",
        "WHAT IS THE CAPITAL OF GHANA",
        "hi, um, could you tell me the, er, the capital of Ghana, thanks",
        "the capital of Guinea, no sorry, Ghana",
        "capital of Ghana, not Guinea",
        "my niece is marrying a man from Ghana, what's the capital there?",
        "please how is called capital from Ghana",
        "whats the capitl of Ghanna",
        "what is the Ghanaian capital",
    ],
)
def test_many_ways_of_talking_make_one_request(ask, question):
    assert ask(question).answer == "Accra"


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


def test_two_attributes_or_two_places_may_share_a_question(ask):
    assert ask("capital and currency of Ghana").answer == "Accra; Ghanaian cedi"
    assert ask("area of Peru, Chile and Bolivia").about == ("Peru", "Chile", "Bolivia")
    assert ask("when do Boots and Orlo's close").about == ("Boots", "Orlo's")


@pytest.mark.parametrize(
    "question",
    [
        "who is the mayor of Accra",
        "what was the population of Ghana in 1900",
        "how long is the queue at the Tidewater Museum",
        "when does the Doll Museum open",
        "when does the doll museum open",
        "how far is Fenwick Towers",
        "book me a room at Fenwick Lodge",
        "where is Accra, Canada",
        "a restaurant that isn't Thai",
        "which countries don't use the euro",
        "we have a week in Accra, which hotel should we try",
        "how do I boil rice",
    ],
)
def test_a_near_miss_is_not_answered(ask, question):
    assert ask(question).kind == "unknown"


def test_a_story_about_somewhere_unclear_is_not_about_here(ask):
    assert ask("what money do they use").answer == "Euro"
    assert ask("we fly to change scene on Friday, what money do they use").kind != "answer"


def test_a_word_that_is_also_a_town_needs_evidence(ask):
    assert ask("what time is it").about == ("Galway",)
    assert ask("population of nice").about == ("Nice",)


def test_search_syntax_and_braces_are_just_words(ask):
    assert ask('capital of "Ghana" AND (NEAR *').kind in ("answer", "unknown")
    assert ask("where is {Zork} OR 'Qux'; DROP TABLE names").kind == "unknown"
    assert ask("capital of [Ghana]").answer == "Accra"


def test_any_jumble_gets_a_reply(ask):
    rng = random.Random(1)
    pieces = JUMBLE.split()
    for _ in range(150):
        turns = [" ".join(rng.choices(pieces, k=rng.randint(1, 9))) for _ in range(3)]
        assert ask(*turns).answer, turns
    assert ask("".join(rng.choices(string.printable, k=400))).answer


@pytest.mark.parametrize(
    ("question", "urgent"),
    [
        ("Which panel was stolen in 1934?", False),
        ("What saved the countess from drowning?", False),
        ("what should I do if my wallet is stolen", False),
        ("what do I do if he is not breathing", True),
        ("where was the defibrillator, a man collapsed", True),
        ("who do I call my bag was stolen", True),
    ],
)
def test_trouble_that_is_long_past_or_only_supposed_is_no_emergency(ask, question, urgent):
    assert ask(question).urgent is urgent


@pytest.mark.parametrize(
    "question",
    [
        "What city has the biggest port in Germany?",
        "largest city in the south of France",
        "how many pharmacies are in btc city",
    ],
)
def test_a_word_that_changes_the_question_is_not_passed_over(ask, question):
    assert ask(question).kind == "unknown"
