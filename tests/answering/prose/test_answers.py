import pytest

from firmware_app.guide.guide import Guide
from firmware_app.messages import Context, ReplyKind
from firmware_app.settings.config import Settings
from firmware_app.upkeep.adding import add_sources
from firmware_app.upkeep.sources import open_knowledge


def test_an_answer_comes_with_its_sentence_marked_and_its_source(read):
    reply = read("When was Quenby Lighthouse built?")
    assert (reply.kind, reply.answer, reply.marked) == (ReplyKind.ANSWER, "1847", "1847")
    assert (
        reply.detail == reply.evidence[0].sentence == "It was built in 1847 by the Guild of Pilots."
    )
    assert "Harbour walks, Quenby Lighthouse" in reply.evidence[0].source
    assert "harbour" in reply.source.lower()


def test_a_visitors_own_words_and_story_find_it(read):
    assert read("we came by boat, um, how high is the quenby lighthouse").values == (41,)


@pytest.mark.parametrize(
    "question",
    [
        "Who built Marrowby Mill?",  # said of the lighthouse, in the same leaflet
        "When was Tolliver Lighthouse built?",  # in no leaflet
        "When was Kiasma built?",  # on the map, but in no leaflet
        "How much does it cost to climb Quenby Lighthouse?",
        "Who was the first keeper of Quenby Lighthouse?",
        "What is the national anthem of Narnia?",
        "Are dogs allowed on the tram?",  # not the nearest stop
        "When did Kiasma open?",  # not its hours today
        "Which city was Finland's capital before Helsinki?",  # not a yes
    ],
)
def test_what_the_prose_does_not_say_is_not_answered(read, question):
    assert read(question).kind is ReplyKind.UNKNOWN


@pytest.mark.parametrize("place", ["Tolliver Tower", "Kiasma"])
def test_what_is_said_of_one_place_is_not_even_offered_for_another(talking_to, place):
    reply = talking_to(confidence=10)(f"How many steps lead up to the lantern at {place}?")
    assert (reply.kind, reply.choices) == (ReplyKind.UNKNOWN, ())


def test_it_is_the_place_last_spoken_of(read):
    assert "Guild of Pilots" in read("Tell me about Quenby Lighthouse", "Who built it?").answer
    assert read("Tell me about Marrowby Mill", "Who built it?").kind is not ReplyKind.ANSWER
    assert read("Who built it?").kind is not ReplyKind.ANSWER


def test_the_same_can_be_asked_of_another_place(read):
    assert "Marseillaise" in read("What is the national anthem of Kenya?", "And France?").answer


def test_a_stored_fact_wins_over_prose(read):
    reply = read("What is the population of Finland?")
    assert reply.values[0] > 5e6 and not reply.evidence


def test_the_map_takes_over_after_an_answer_from_prose(read):
    reply = read("What is on the front of the Ateneum?", "How far is it?")
    assert reply.about == ("Ateneum",) and reply.values


def test_a_name_that_completes_a_request_is_no_call_for_its_leaflet(read):
    assert "home of" not in read("When does it close?", "Ateneum").detail


def test_which_place_is_meant_is_asked_though_a_leaflet_tells_of_one(read):
    assert read("What time does the museum close?").kind is ReplyKind.CLARIFY


def test_an_answer_of_the_operators_asked_of_another_place_is_unknown(new_home, tmp_path):
    sheet = tmp_path / "faq.csv"
    sheet.write_text("question,answer,place\nIs there a cloakroom?,Yes: downstairs.,Ateneum\n")
    add_sources(new_home, [sheet])
    guide, context = Guide(new_home, Settings(), open_knowledge(new_home)), Context()
    kinds = []
    for question in ("Is there a cloakroom at the Ateneum?", "and at Kiasma?"):
        reply, context = guide.turn(question, context, guide.situation(None, True))
        kinds.append(reply.kind)
    assert kinds == [ReplyKind.ANSWER, ReplyKind.UNKNOWN]


def test_a_list_that_is_lettered_is_asked_about_by_letter(read):
    second = read("somewhere to eat", "where is the second one")
    assert read("somewhere to eat", "where is B").about == second.about != ()
    assert read("somewhere to eat", "option B").about == second.about


def test_runners_up_come_on_request(talking_to):
    eager = talking_to(confidence=20)
    question = "Who started the ferry to Wrenholt Island?"
    shown = f"{eager(question).answer} {eager(question, 'anything else?').answer}"
    assert "Fishermen's Union" in shown and "Customs Office" in shown


def test_sources_that_disagree_give_no_confident_answer(talking_to):
    eager = talking_to(confidence=20)
    disputed = eager("Who started the ferry to Wrenholt Island?")
    assert disputed.confidence < eager("When did Marrowby Mill burn down?").confidence


def test_a_yes_or_no_is_left_to_the_sentence(read):
    reply = read("Are dogs allowed in Quenby Lighthouse?")
    assert reply.detail == "Dogs are not allowed in the tower."
    assert not reply.answer.startswith(("Yes", "No"))


def test_a_name_is_found_by_its_sound(read):
    assert read("How long is Renholt Island?").values == (3000,)


def test_a_spoken_question_is_answered_from_prose(read, say):
    assert read(say("How many steps lead up to the lantern?")).answer == "212"


def test_search_operators_are_only_words(read):
    assert read('When was "Quenby" NOT (Lighthouse* NEAR built OR own:?').kind in ReplyKind
    assert read('When was "Quenby Lighthouse" built*?').answer == "1847"


def test_no_model_is_loaded_until_prose_matches(talking_to):
    fresh = talking_to()
    fresh("Where is the nearest pharmacy?", "Tell me about Quenby Lighthouse")
    assert "span_reader" not in vars(fresh.guide.prose.reader)


def test_with_no_reader_only_a_sentence_that_has_every_word_is_quoted(talking_to):
    small = talking_to(reader=False)
    assert "212 steps" in small("How many steps lead to the lantern of Quenby Lighthouse?").detail
    assert small("Who was the first keeper of Quenby Lighthouse?").kind is ReplyKind.UNKNOWN
