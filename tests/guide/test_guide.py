from dataclasses import replace
from datetime import datetime

from firmware_app.guide.conversation import Conversation
from firmware_app.guide.guide import LONGEST_QUESTION, Guide
from firmware_app.messages import Context, Hearing, Point, Reading, Request
from firmware_app.settings.config import Settings, SiteSettings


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


def test_the_places_of_a_far_town_are_not_answered_for_this_one(paths, knowledge):
    def reply_at(location):
        guide = Guide(paths, Settings(site=SiteSettings(location=location)), knowledge)
        return guide.turn("is Stockmann open", Context(), guide.situation(None, True))[0]

    assert reply_at(Point(60.17, 24.94)).kind == "answer"
    assert reply_at(Point(43.74, 7.42)).kind == "unknown"


def test_capitals_that_speech_adds_make_no_name(town_guide):
    situation = town_guide.situation(None, True)
    for text in ("Does Sabai Sabai have Wi-Fi?", "Quillon Hall Phone Number."):
        assert (
            town_guide.respond(Hearing((Reading(text),)), Context(), situation)[0].kind == "answer"
        )
