from dataclasses import replace

import pytest

from firmware_app.guide.guide import Guide
from firmware_app.messages import Context, Point
from firmware_app.settings.config import Settings, SiteSettings
from firmware_app.upkeep.adding import add_sources
from firmware_app.upkeep.sources import open_knowledge

SHEET = """Place,Question,Answer
,Where can I buy a city card?,At the blue desk.
,Are dogs allowed on the harbour ferry?,Only on the open deck.
,Can you drink the tap water?,Use our fountain.
Otter Inn,Can I bring my dog to the Otter Inn?,Dogs get a blanket.
Otter Inn,What time is check-out?,Leave by 11:00.
Otter Inn,Is there bike parking?,There is a rack.
Heron Hotel,Are pets allowed?,We have a cat already.
Heron Hotel,Is there a gym?,On the roof.
Ateneum,Is the Ateneum wheelchair accessible?,Use the ramp in the yard.
"""
PAGE = """# Kiasma: frequently asked questions

## Can I take photographs?
Without a flash.

## Is there a cloakroom?
Beside the stairs.
"""


def visitor(guide):
    def converse(*questions):
        context, situation = Context(), guide.situation(None, clock_trusted=True)
        for question in questions:
            reply, context = guide.turn(question, context, situation)
        return f"{reply.answer} {reply.detail} {reply.source}"

    return converse


@pytest.fixture(scope="module")
def office(paths, tmp_path_factory):
    home = replace(paths, home=tmp_path_factory.mktemp("office"))
    files = {home.home / "ours.csv": SHEET, home.home / "page.md": PAGE}
    files[home.home / "keep.txt"] = "Wrenholt Castle\n\nQ: Can I have a picnic?\nA: In the moat."
    for file, text in files.items():
        file.write_text(text)
    add_sources(home, list(files))
    return visitor(Guide(home, Settings(), open_knowledge(home)))


@pytest.mark.parametrize(
    ("questions", "answer"),
    [
        (["where do I get a city pass"], "blue desk"),
        (["is the Heron Hotel dog friendly"], "cat already"),
        (["we arrive on friday with the kids, so um does the Otter Inn take pets"], "blanket"),
        (["where is the Heron Hotel", "ok great and do they have a fitness center"], "roof"),
        (["where is the Otter Inn", "can I bring my dog"], "blanket"),
        (["can I bring my dog to the Otter Inn", "what about the Heron Hotel"], "cat already"),
        (["where is the Otter Inn", "where can I buy a tourist card"], "blue desk"),
        (["where is the Heron Hotel", "ummm do they have a fitnes centr"], "roof"),
        (["can we picnic at Wrenholt Castle"], "moat"),
        (["can I take photos in Kiasma"], "flash"),
        (["is the Ateneum accessible by wheelchair"], "ramp in the yard"),
        (["is the tap water drinkable"], "fountain"),
        (["how do I get to Suomenlinna"], "ferry"),
        (["should I tip the waiter"], "model-written"),
    ],
)
def test_the_operators_answer_is_given_to_a_paraphrase(office, questions, answer):
    assert answer in office(*questions)


@pytest.mark.parametrize(
    ("questions", "answer"),
    [
        (["is there a gym at the Otter Inn"], "roof"),
        (["where is the Heron Hotel", "is there a gym at the Grand Zubrowka"], "roof"),
        (["where is Kiasma", "can I have a picnic"], "moat"),
        (["can I take photos in the Ateneum"], "flash"),
        (["where is Kiasma", "do they allow dogs"], "open deck"),
        (["where is the Heron Hotel", "is there a gym at zubrowka"], "roof"),
        (["can you drink the tap water in Mexico"], "fountain"),
        (["what is the capital of Japan", "what plugs do they use"], "round pins"),
    ],
)
def test_an_answer_about_one_place_never_serves_for_another(office, questions, answer):
    assert answer not in office(*questions)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("how much is the city card", "blue desk"),
        ("where can I buy a birthday card", "blue desk"),
        ("what time is check-in at the Otter Inn", "11:00"),
        ("does the Otter Inn have parking", "rack"),
        ("how do I get to the railway station", "Airport"),
        ("how do I say thank you in Finnish", "Salmon"),
        ("where is Tallinn", "ferry"),
    ],
)
def test_an_answer_to_a_neighbouring_question_is_not_given(office, question, answer):
    assert answer not in office(question)


def test_a_doubtful_answer_is_offered_and_given_on_a_yes(office):
    question = "are horses allowed on the harbour ferry"
    assert "open deck" not in office(question)
    assert "open deck" in office(question, "yes please")


def test_the_default_towns_answers_are_not_given_in_another_town(paths, knowledge):
    settings = Settings(site=SiteSettings(location=Point(43.7396, 7.4250)))
    assert "I or P" not in visitor(Guide(paths, settings, knowledge))("how do I get to the airport")
