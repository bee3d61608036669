import numpy as np
import pytest

from firmware_app.knowledge.building import build
from firmware_app.knowledge.records import Dataset, Record, Source
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.text import spelling_key
from firmware_app.messages import SAMPLE_RATE, Context
from firmware_app.settings.config import SpeechSettings
from firmware_app.speech.audio import LONGEST_QUESTION_S
from firmware_app.speech.recogniser import Recogniser

SECONDS = np.arange(2 * SAMPLE_RATE) / SAMPLE_RATE
NOT_SPEECH = {
    "nothing": np.zeros(0),
    "a tap": np.random.default_rng(0).normal(0, 0.3, 300),
    "silence": 0 * SECONDS,
    "hiss": np.random.default_rng(0).normal(0, 0.1, len(SECONDS)),
    "hum": 0.5 * np.sin(2 * np.pi * 100 * SECONDS),
    "not numbers": np.nan * SECONDS,
}


@pytest.fixture
def recogniser(guide):
    return guide.recogniser


@pytest.mark.parametrize("name", ["Tegucigalpa", "Bhubaneswar", "Thessaloniki", "Yekaterinburg"])
def test_a_city_is_heard_by_name(recogniser, say, name):
    best = recogniser.hear(say(f"How many people live in {name}?"), Context()).readings[0]
    assert best.names == (name,)
    assert name in best.text


def test_new_data_alone_teaches_it_a_name(paths, knowledge, say, tmp_path):
    name = "Vrelkomaa Tearoom"
    samples = say(f"When does {name} open?")
    recogniser = Recogniser(paths, SpeechSettings(), knowledge)
    assert name not in recogniser.hear(samples, Context()).readings[0].text
    records = [Record("town:1", "venue", name, prior=0.3)]
    build(tmp_path / "site.sqlite", [Dataset(Source("town", "A test", "2026"), records)])
    recogniser.use(Knowledge(tmp_path / "site.sqlite", paths.world_database))
    assert recogniser.hear(samples, Context()).readings[0].names == (name,)
    assert name not in recogniser.transcribe(samples)


@pytest.mark.parametrize("text", ["Where is the nearest pharmacy?", "Yes.", "The first one."])
@pytest.mark.parametrize("level", [1, 0.01])
def test_a_question_with_no_name_gains_none_however_quiet(recogniser, say, text, level):
    best = recogniser.hear(np.pad(say(text), 4000) * level, Context()).readings[0]
    assert (spelling_key(best.text), best.names) == (spelling_key(text), ())


@pytest.mark.parametrize("sound", NOT_SPEECH)
def test_what_is_not_speech_has_no_reading(recogniser, sound):
    assert recogniser.hear(NOT_SPEECH[sound].astype(np.float32), Context()).readings == ()


@pytest.mark.parametrize("seed", range(4))
def test_babble_has_no_reading(recogniser, say, seed):
    talk = say("The ferry was late again, so we walked along the shore and bought some apples.")
    rng = np.random.default_rng(seed)
    babble = sum(np.roll(talk, rng.integers(len(talk))) for _ in range(10))[: 3 * SAMPLE_RATE] / 5
    assert recogniser.hear(babble, Context()).readings == ()


def test_a_cry_that_repeats_itself_is_heard(recogniser, say):
    assert "help" in recogniser.transcribe(say("Help! Help! Help! Please help!")).lower()


def test_speech_past_the_limit_is_not_heard(recogniser, say):
    late = np.pad(say("Where is the station?"), (LONGEST_QUESTION_S * SAMPLE_RATE, 0))
    assert recogniser.transcribe(late) == ""


def test_hearing_leaves_no_trace(recogniser, say):
    first = recogniser.hear(say("Where is Tegucigalpa?"), Context())
    recogniser.hear(say("Yes please."), Context())
    assert recogniser.hear(say("Where is Tegucigalpa?"), Context()) == first


def test_live_text_starts_empty_and_grows_into_the_question(recogniser, say):
    question = "What time does the museum open on Sunday?"
    samples, live = np.pad(say(question), SAMPLE_RATE), recogniser.live()
    shown = [live.update(samples[:end]) for end in range(0, len(samples), SAMPLE_RATE // 3)]
    assert shown[:3] == ["", "", ""]
    assert len(set(shown)) > 3
    assert spelling_key(shown[-1]) == spelling_key(question)


def test_a_greeting_does_not_end_the_question(guide, say):
    spoken = say("Good morning, I would like to know how late the museum stays open, please.")
    assert "open" in guide.recogniser.hear(spoken, Context()).readings[0].text
