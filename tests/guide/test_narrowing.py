from dataclasses import replace
from datetime import datetime

import pytest

from firmware_app.guide.guide import Guide
from firmware_app.knowledge.building import build
from firmware_app.knowledge.categories import with_broader
from firmware_app.knowledge.records import COLUMN, Dataset, Record, Source
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import Context, Hearing, Point, Reading
from firmware_app.settings.config import Settings, SiteSettings

CENTRE = Point(53.27, -9.05)
CUISINES = ("italian", "thai", "greek", "korean", "mexican", "turkish", "hot_pot")
QUARTERS = ("Harbour", "Upper Town", "North")
BUDGETS = ("budget", "mid-range", "luxury", "budget")


def places():
    """Numbered by distance. A number's remainders give its cuisine, quarter and price band."""
    for number in range(1, 63):
        category = "restaurant" if number <= 42 else "hotel" if number <= 54 else "pharmacy"
        point = Point(CENTRE.lat + number / 4000, CENTRE.lon)
        record = Record(f"town:{number}", "venue", f"Zed{number}", point, 0.3)
        record.add("category", *with_broader([category]))
        record.add("hours", "Mo-Su 09:00-17:00" if number % 2 else "Mo-Su 18:00-23:00")
        if category != "pharmacy":
            record.add(f"{COLUMN}quarter", QUARTERS[number % 3])
            record.add(f"{COLUMN}price band", BUDGETS[number % 4])
        if category == "restaurant":
            record.add("cuisine", CUISINES[number // 6 % 7])
            record.add("wifi", "no" if number % 5 else "yes")
        if category == "hotel":
            record.add(f"{COLUMN}dogs allowed", "yes" if number % 2 else "no")
            record.add(f"{COLUMN}parking", "yes" if number > 51 else "no")
        yield record


@pytest.fixture(scope="module")
def resort(paths, tmp_path_factory):
    home = replace(paths, home=tmp_path_factory.mktemp("resort"))
    build(home.site_database, [Dataset(Source("town", "Survey", "2026"), list(places()))])
    knowledge = Knowledge(home.site_database, home.world_database)
    return Guide(home, Settings(site=SiteSettings(location=CENTRE)), knowledge)


@pytest.fixture(scope="module")
def talk(resort):
    """Text is typed, a number is a tap, and a Reading is heard. Returns the last reply."""

    def converse(*turns, trusted=True):
        situation = resort.situation(datetime(2027, 3, 10, 11), True)
        situation, context = replace(situation, clock_trusted=trusted), Context()
        for turn in turns:
            if isinstance(turn, Reading):
                reply, context = resort.respond(Hearing((turn,)), context, situation)
            elif isinstance(turn, int):
                reply, context = resort.choose(turn, context, situation)
            else:
                reply, context = resort.turn(turn, context, situation)
        return reply

    return converse


def listed(reply):
    return [int(name.removeprefix("Zed")) for name in reply.about]


EAT = "somewhere to eat"


def test_a_vague_request_gets_the_nearest_few_and_four_facets(talk):
    reply = talk(EAT)
    assert (reply.kind, listed(reply)) == ("answer", [1, 2, 3, 4, 5])
    assert reply.choices[4:] == ("Something else",)


@pytest.mark.parametrize(
    "question", ["the nearest restaurant", "I need a pharmacy", "the three nearest restaurants"]
)
def test_a_precise_request_is_not_narrowed(talk, question):
    reply = talk(question)
    assert (reply.kind, reply.choices) == ("answer", ())


def test_a_facet_is_taken_alike_by_its_words_its_number_or_the_button(talk):
    tapped = talk(EAT, 1)
    assert listed(tapped) != listed(talk(EAT))
    for said in (f"{talk(EAT).choices[1]} please", "two", "option 2", Reading("number too")):
        assert talk(EAT, said).detail == tapped.detail


def test_every_facet_on_every_screen_leads_to_an_answer(talk):
    for first in range(5):
        for second in range(len(talk(EAT, first).choices)):
            assert talk(EAT, first, second).kind == "answer"


def test_the_second_one_is_a_place_and_yes_takes_no_facet(talk):
    assert listed(talk(EAT, "the second one")) == [2]
    assert talk(EAT, "yes").kind == "social"
    assert listed(talk(EAT, "another one")) == [6, 7, 8, 9, 10]


def test_something_else_repeats_no_place_and_no_facet(talk):
    first, second = talk(EAT), talk(EAT, "none of those")
    assert set(first.about).isdisjoint(second.about)
    assert set(first.choices) & set(second.choices) <= {"Something else"}


def test_back_undoes_one_step_at_a_time(talk):
    assert talk(EAT, 0, 0, "back").detail == talk(EAT, 0).detail
    assert talk(EAT, 0, 0, "go back", "undo that", 1).detail == talk(EAT, 1).detail
    assert talk(EAT, "back").answer == "Nothing to go back to"


def test_a_facet_that_is_misheard_is_taken_by_its_sound(talk):
    assert talk(EAT, Reading("something elk")).detail == talk(EAT, 4).detail
    assert talk(EAT, 0, Reading("go bad")).detail == talk(EAT).detail


def test_the_facets_stay_on_offer_after_something_that_is_not_understood(talk):
    lost = talk(EAT, "what is the meaning of life")
    assert (lost.kind, lost.choices) == ("unknown", talk(EAT).choices)
    assert talk(EAT, "what is the meaning of life", "two").detail == talk(EAT, 1).detail


def test_a_facet_need_not_be_on_offer(talk):
    assert listed(talk(EAT, "wifi")) == [5, 10, 15, 20, 25]
    assert listed(talk(EAT, "open now")) == [1, 3, 5, 7, 9]
    assert listed(talk(EAT, "not italian")) == [6, 7, 8, 9, 10]
    assert listed(talk(EAT, "not italian", "in the north")) == [8, 11, 14, 17, 20]
    assert listed(talk(EAT, "not italian", "italian")) == [1, 2, 3, 4, 5]


def test_open_now_is_offered_only_with_a_clock_to_trust(talk):
    def offered(trusted):
        walks = ((EAT, "wifi"), (EAT, "something else"), (EAT, "something else", "something else"))
        return {each for walk in walks for each in talk(*walk, trusted=trusted).choices}

    assert "Open now" in offered(True) - offered(False)


@pytest.mark.parametrize(
    ("turns", "numbers"),
    [
        (["a cheap Thai in the north"], [8, 11]),
        (["a moderately priced hotel in the upper town"], [49]),
        (["We need a hotel. It should be in the harbour quarter and have free parking"], [54]),
        (["a hotel with parking", "not expensive"], [52, 53]),
        (["dog friendly hotels in the north or the harbour"], [45, 47, 51, 53]),
        (["a luxury hotel, it doesn't need parking"], [46, 50, 54]),
        (["a luxury hotel without parking"], [46, 50]),
        (["any hot pots in the north?"], [38, 41]),
        (["I'm from the north, where is the nearest hotel?"], [43]),
    ],
)
def test_the_values_of_an_operators_columns_are_filters(talk, turns, numbers):
    assert listed(talk(*turns)) == numbers


@pytest.mark.parametrize(
    ("question", "condition"),
    [
        ("a pharmacy in the north", "north"),
        ("a restaurant with parking", "parking"),
        ("a hotel with a fireplace", "fireplace"),
        ("a restaurant for under 20 euros", "20 euros"),
    ],
)
def test_a_condition_that_the_data_cannot_check_is_owned_up_to(talk, question, condition):
    assert f'could not check "{condition}"' in talk(question).detail


def test_an_unknown_cuisine_finds_nothing_rather_than_anything(talk):
    assert talk("a restaurant that serves fusion food").kind == "unknown"


def test_a_place_asked_for_by_name_is_not_searched_around(talk):
    assert listed(talk("I want a hotel in town called Zed47")) == [47]
