from contextlib import closing
from dataclasses import replace

import pytest

from firmware_app.messages import Context, GuidepostError, Reply, ReplyKind
from firmware_app.speech.narrator import Narrator
from firmware_app.speech.script import as_said, script

REPLY = Reply("", ReplyKind.ANSWER, "The museum", "It is 300 m north of here, about 5 min on foot.")


def test_a_spoken_reply_can_be_understood(paths, guide):
    with closing(Narrator(paths)) as narrator:
        _, detail = narrator.sentences(REPLY)
    heard = guide.recogniser.hear(detail, Context()).readings[0].text.lower()
    assert "meters north" in heard.replace("metres", "meters")
    assert "minutes on foot" in heard


def test_the_voice_is_loaded_only_while_it_is_wanted(paths, until):
    with closing(Narrator(paths, linger_s=0.3)) as narrator:
        assert not narrator.loaded
        narrator.prepare()
        assert narrator.loaded
        until(lambda: not narrator.loaded)
        assert len(next(narrator.sentences(REPLY)))


def test_a_missing_voice_is_named_with_its_remedy(paths, tmp_path):
    narrator = Narrator(replace(paths, assets=tmp_path))
    with pytest.raises(GuidepostError, match=r"voice\.json is missing.*guidepost setup"):
        next(narrator.sentences(REPLY))


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("10:00-18:30, or 08:05", "10 AM to 6 30 PM, or 8 oh 5 AM"),
        ("from 12:00 until midnight (00:00).", "from noon until midnight."),
        ("1 km, 2.1 km, 6,961 m, 1 min", "1 kilometre, 2.1 kilometres, 6,961 metres, 1 minute"),
        ("9.8 million km² at 21 °C", "9.8 million square kilometres at 21 degrees Celsius"),
        ("built in 1889, 1905 or 1900", "built in 18 89, 19 oh 5 or 19 hundred"),
        ("1,889 people, 1500 m", "1,889 people, 1500 metres"),
        ("€12.50, 1 € or $3 million", "12 euros 50, 1 euro or 3 million dollars"),
        ("Call 112 now", "Call 1 1 2 now"),
        ("911", "9 1 1"),
        ("+353 (0)91 555 010", "+3 5 3, 9 1, 5 5 5, 0 1 0"),
        ("https://www.visit.example/", "visit dot example"),
        ("St. Anne (50 m west); Rope Walk 2-4", "Saint Anne, 50 metres west; Rope Walk 2 to 4"),
    ],
)
def test_figures_and_signs_are_said_as_people_say_them(written, said):
    assert as_said(written) == said


def test_the_headline_comes_first_and_choices_have_their_numbers():
    reply = Reply("", ReplyKind.CLARIFY, "Which?", "J. Smith is open. Say one.", choices=("A", "B"))
    assert script(reply) == ["Which?", "J. Smith is open.", "Say one.", "1: A.", "2: B."]


def test_abuse_is_not_repeated_aloud():
    reply = Reply("where is shithole", ReplyKind.UNKNOWN, "No", '"shithole" is not in my data.')
    assert script(reply) == ["No.", "is not in my data."]
