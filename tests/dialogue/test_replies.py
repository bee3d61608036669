from datetime import datetime

import pytest

from firmware_app.messages import Context, Hearing, Reading


@pytest.mark.parametrize(
    ("question", "missing"),
    [
        ("when does Zanzor Palace open", '"Zanzor Palace" is not in my data'),
        ("phone number of Orlo's", "lacks its phone number"),
        ("will it snow tonight", "nothing on that"),
        ("nearest dentist", "lists no dentists"),
        ("nearest pharmacy in Accra", "not Accra"),
    ],
)
def test_not_knowing_says_what_is_missing_and_who_can_help(ask, question, missing):
    reply = ask(question)
    assert reply.kind == "unknown"
    assert missing in reply.detail
    assert "tourist office" in reply.detail


def test_an_answer_carries_its_source_and_age(ask):
    assert ask("address of the Tidewater Museum").source == "Town survey, 2026"


@pytest.mark.parametrize("pick", ["the second", "2", "Too.", "Fenwick Arms", "the Arms"])
def test_an_ambiguous_name_is_settled_by_a_choice(ask, pick):
    assert ask("how many stars has the Fenwick").choices == ("Fenwick Lodge", "Fenwick Arms")
    assert ask("how many stars has the Fenwick", pick).values == (2,)


@pytest.fixture
def respond(town_guide):
    """Replies to scored readings, as they come from speech."""
    situation = town_guide.situation(datetime(2027, 3, 10, 11), True)

    def to(*readings):
        hearing = Hearing(
            tuple(Reading(f"what money is used in {n}", p, (n,)) for n, p in readings)
        )
        reply, context = town_guide.respond(hearing, Context(), situation)
        return reply, lambda text: town_guide.turn(text, context, situation)[0]

    return to


def test_readings_whose_answers_differ_are_offered(respond):
    reply, then = respond(("Austria", 0.55), ("Australia", 0.4))
    assert (reply.kind, reply.choices) == ("clarify", ("Austria", "Australia"))
    assert then("yes").answer == "Euro"
    assert then("Australia").answer == then("number two").answer == "Australian dollar"
    assert then("no").kind == "social"


def test_readings_of_one_place_pool_their_belief(respond):
    reply, _ = respond(("Holland", 0.5), ("Netherlands", 0.4))
    assert (reply.kind, reply.answer) == ("answer", "Euro")


def test_a_name_that_may_not_be_in_the_data_is_confirmed_first(respond):
    reply, _ = respond(("Zambezia Major", 0.6), ("Zambia", 0.4))
    assert reply.answer == "Did you mean Zambia?"


def test_no_reading_is_unheard(respond):
    assert respond()[0].kind == "unheard"


def test_a_rival_reading_that_makes_no_sense_does_not_hold_up_the_answer(respond):
    assert respond(("Ghana", 0.6), ("Orlo's", 0.35))[0].answer == "Ghanaian cedi"


def test_words_that_make_sense_just_as_they_were_heard_need_no_confirming(town_guide):
    def kind(verbatim):
        heard = Reading("capital of Ghana", 0.55, ("Ghana",), verbatim)
        hearing = Hearing((heard, Reading("capital of Guyana", 0.2, ("Guyana",))))
        return town_guide.respond(hearing, Context(), town_guide.situation(None, True))[0].kind

    assert (kind(verbatim=True), kind(verbatim=False)) == ("answer", "clarify")


def test_an_emergency_prevails_though_it_is_not_the_likeliest_reading(town_guide):
    readings = (Reading("where is the nearest cafe", 0.6), Reading("I need an ambulance", 0.4))
    situation = town_guide.situation(None, clock_trusted=True)
    assert town_guide.respond(Hearing(readings), Context(), situation)[0].urgent


def test_a_profile_names_its_place_once(ask):
    assert ask("tell me about the Tidewater Museum").detail.count("Tidewater Museum") == 1


def test_a_distance_to_a_country_is_said_to_be_to_its_middle(ask):
    assert ask("how far is Russia").detail.startswith("The middle of Russia")
