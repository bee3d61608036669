"""What every engine must do."""

import numpy as np
import pytest

from firmware_app.language.text import spelling_key
from firmware_app.messages import SAMPLE_RATE
from firmware_app.settings.config import SpeechSettings
from firmware_app.speech.audio import LONGEST_QUESTION_S
from firmware_app.speech.engines import open_engine


@pytest.fixture(scope="module", params=["base", "tiny", "moonshine", "transducer"])
def case(request, paths, say, hum):
    """An engine, a text, and audio of that text."""
    name = request.param
    model = name if name in ("base", "tiny") else str(request.getfixturevalue(name))
    text, speak = ("where is burn", hum) if name == "transducer" else ("where is the station", say)
    audio = np.pad(speak(text), (SAMPLE_RATE // 4, SAMPLE_RATE // 2))
    return open_engine(paths, SpeechSettings(model=model)), text, audio


def test_the_words_said_come_first(case):
    engine, text, audio = case
    hypotheses = engine.decode(audio).hypotheses
    assert spelling_key(hypotheses[0].text) == text
    scores = [hypothesis.log_probability for hypothesis in hypotheses]
    assert scores == sorted(scores, reverse=True)


def test_a_stream_grows_into_the_same_words(case):
    engine, text, audio = case
    stream = engine.stream()
    guesses = [stream.update(audio[: len(audio) * part // 5]) for part in range(2, 6)]
    assert guesses[0]
    assert spelling_key(guesses[0]) != text
    assert spelling_key(guesses[-1]) == text


def test_decoding_disturbs_neither_a_stream_nor_the_next_decoding(case):
    engine, text, audio = case
    stream = engine.stream()
    stream.update(audio[: len(audio) // 2])
    first = engine.decode(audio).hypotheses
    engine.decode(audio[::-1].copy())
    assert engine.decode(audio).hypotheses == first
    assert spelling_key(stream.update(audio)) == text


@pytest.mark.parametrize("length", [1, 400, LONGEST_QUESTION_S * SAMPLE_RATE])
def test_audio_of_any_length_gives_words_or_no_hypothesis(case, length):
    engine, _, audio = case
    hypotheses = engine.decode(np.pad(audio, (0, length))[:length]).hypotheses
    assert all(hypothesis.text.strip() for hypothesis in hypotheses)
    assert hypotheses or length < len(audio)
