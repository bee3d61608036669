from datetime import datetime

import pytest

from firmware_app.messages import Context


@pytest.fixture
def situation(town_guide):
    return town_guide.situation(datetime(2027, 3, 10, 11), True)


@pytest.mark.parametrize(
    "question",
    ["where is the Tidewater Museum", "nearest toilet", "capital of Peru", "where is Costcutter"],
)
def test_each_suggestion_is_answered_as_shown_and_none_comes_twice(town_guide, situation, question):
    context, asked = Context(), []
    for _ in range(5):
        asked.append(question)
        reply, context = town_guide.turn(question, context, situation)
        assert reply.kind == "answer"
        question = reply.suggestion
        assert question and question not in asked


def test_what_was_asked_in_other_words_is_not_suggested(ask):
    turns = ["Tidewater Museum closing time", "can I get in with a wheelchair", "is it free"]
    suggestion = ask(*turns).suggestion
    assert suggestion and not any(word in suggestion for word in ("open", "wheelchair", "free"))


def test_nothing_is_suggested_in_an_emergency_or_without_an_answer(ask):
    assert ask("call an ambulance").suggestion == ask("who won the match").suggestion == ""


def test_examples_name_the_towns_own_places_and_are_all_answered(town_guide, situation):
    examples = town_guide.examples(situation)
    assert any("Tidewater Museum" in each for each in examples)
    assert not any("cash" in each for each in examples)  # the town has no cash machine
    assert {town_guide.turn(each, Context(), situation)[0].kind for each in examples} == {"answer"}
