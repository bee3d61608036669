from datetime import datetime

import pytest

from firmware_app.language.terms import Terms
from firmware_app.settings.paths import ENGLISH_DIR
from firmware_app.understanding.words.tagger import Tagger, longest_first
from firmware_app.understanding.words.times import read_time, time_mentions
from firmware_app.understanding.words.tokens import tokenise

WEDNESDAY_AT_ELEVEN = datetime(2027, 3, 10, 11)
TAGGER = Tagger(Terms(ENGLISH_DIR))


def read(text):
    mentions = longest_first(time_mentions(TAGGER.tag(tokenise(text))))
    when = read_time(mentions, WEDNESDAY_AT_ELEVEN)
    return when and f"{when.start:%d %b %H:%M} to {when.end:%d %H:%M}"


@pytest.mark.parametrize(
    ("text", "period"),
    [
        ("right now", "10 Mar 11:00 to 10 11:00"),
        ("tomorrow afternoon", "11 Mar 13:00 to 11 17:00"),
        ("this weekend", "13 Mar 00:00 to 15 00:00"),
        ("Sunday or Monday", "14 Mar 00:00 to 16 00:00"),
        ("next Wednesday", "17 Mar 00:00 to 18 00:00"),
        ("at six", "10 Mar 18:00 to 10 18:00"),
        ("at nine", "10 Mar 21:00 to 10 21:00"),
        ("tomorrow at nine", "11 Mar 09:00 to 11 09:00"),
        ("at 7.30pm", "10 Mar 19:30 to 10 19:30"),
        ("at half past eight in the evening", "10 Mar 20:30 to 10 20:30"),
        ("Friday night at 2 a.m.", "13 Mar 02:00 to 13 02:00"),
        ("in two hours", "10 Mar 13:00 to 10 13:00"),
        ("on the 3rd of June", "03 Jun 00:00 to 04 00:00"),
        ("on Christmas Eve", "24 Dec 00:00 to 25 00:00"),
        ("open Sat", "13 Mar 00:00 to 14 00:00"),
        ("in 3 days", "13 Mar 00:00 to 14 00:00"),
        ("on the 2nd", "02 Apr 00:00 to 03 00:00"),
        ("Thursday to Saturday", "11 Mar 00:00 to 14 00:00"),
        ("I sat in the sun", None),
        ("on the 2nd floor", None),
        ("may I ask", None),
        ("around five hotels", None),
    ],
)
def test_times_are_read_as_people_mean_them(text, period):
    assert read(text) == period
