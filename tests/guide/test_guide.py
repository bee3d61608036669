from dataclasses import replace
from datetime import datetime

from firmware_app.guide.conversation import Conversation
from firmware_app.guide.guide import LONGEST_QUESTION
from firmware_app.messages import Context, Request


def test_a_turn_leaves_no_trace(town_guide):
    situation = town_guide.situation(datetime(2027, 3, 10, 11), True)
    first, _ = town_guide.turn("when does it close", Context(), situation)
    town_guide.turn("where is Boots", Context(), situation)
    again, _ = town_guide.turn("when does it close", Context(), situation)
    assert replace(first, ms={}) == replace(again, ms={})


def test_time_zone_and_country_follow_from_the_location(town_guide):
    site = town_guide.situation(None, False).site
    assert (site.timezone.key, site.country_code) == ("Europe/Dublin", "IE")


def test_a_given_time_is_trusted(town_guide):
    assert town_guide.situation(datetime(2027, 3, 10, 11), False).clock_trusted


def test_an_empty_question_is_unheard(ask):
    assert ask("  ?").kind == ask("um").kind == "unheard"


def test_a_question_past_the_limit_is_refused(ask):
    assert "too long" in ask("Ghana " * LONGEST_QUESTION).answer


def test_a_conversation_is_forgotten_after_the_timeout():
    now = 0
    conversation = Conversation(45, lambda: now)
    conversation.commit(Context(Request()))
    now = 44
    assert conversation.context.request
    now = 46
    assert conversation.context == Context()
