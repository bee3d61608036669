"""Real models, on a synthetic voice."""

from dataclasses import replace

import numpy as np
import pytest

from firmware_app.language.text import spelling_key
from firmware_app.messages import SAMPLE_RATE
from firmware_app.settings.config import Settings, SpeechSettings
from firmware_app.speech.engines import open_engine
from firmware_app.speech.wake.detector import WakeDetector
from firmware_app.speech.wake.phrase import Phrase

SECOND = np.zeros(SAMPLE_RATE, np.float32)


@pytest.fixture(scope="module")
def detector(paths):
    return WakeDetector(paths, Phrase(Settings().wake.phrase))


@pytest.mark.parametrize("phrase", ["navigator", "Hej Tölö kiosk", "good evening harbour master"])
def test_any_phrase_wakes_it_and_another_does_not(paths, say, phrase):
    detector = WakeDetector(paths, Phrase(phrase))
    assert len(detector.wakes_in(say(phrase))) == 1
    assert detector.wakes_in(say("Hello guidepost.")) == []


def test_with_tiny_as_the_model_it_works_without_base(paths, say, tmp_path):
    small = replace(paths, assets=tmp_path)
    (small.built / "speech").mkdir(parents=True)
    (small.built / "speech" / "tiny").symlink_to(paths.built / "speech" / "tiny")
    small.downloads.symlink_to(paths.downloads)
    detector = WakeDetector(small, Phrase("hello guidepost"), model="tiny")
    assert len(detector.wakes_in(say("Hello guidepost."))) == 1
    assert detector.wakes_in(say("Hello, where is the post office?")) == []


def test_each_utterance_wakes_it_once_and_soon_after(detector, say):
    phrase = say("Hello guidepost.")
    turn = np.concatenate([SECOND, phrase])
    wakes = detector.wakes_in(np.concatenate([turn, turn, turn, SECOND]))
    assert wakes == pytest.approx(np.array([1, 2, 3]) * len(turn) / SAMPLE_RATE, abs=0.6)


@pytest.mark.parametrize(
    "text", ["Hello.", "Hello, where is the post office?", "I left the guide book on the train."]
)
def test_talk_that_shares_a_part_of_the_phrase_does_not_wake_it(detector, say, text):
    assert detector.wakes_in(say(text)) == []


def test_a_faint_voice_in_noise_wakes_it_and_the_noise_alone_does_not(detector, say):
    phrase = np.pad(say("Hello guidepost."), SAMPLE_RATE) / 40
    noise = np.random.default_rng(0).normal(0, 0.0005, len(phrase)).astype(np.float32)
    assert len(detector.wakes_in(phrase + noise)) == 1
    assert detector.wakes_in(noise) == detector.wakes_in(noise[:0]) == []


def test_the_size_of_the_pieces_makes_no_difference(detector, say):
    audio = np.concatenate([say("So let me try this, hello guidepost."), SECOND])
    [whole] = detector.wakes_in(audio)
    detector.reset()
    pieces = np.split(audio, np.sort(np.random.default_rng(0).integers(len(audio), size=90)))
    assert [wake.seconds for piece in pieces for wake in detector.feed(piece)] == [whole]


@pytest.mark.parametrize("question", ["where is the station", "is the museum open today"])
def test_a_question_in_the_same_breath_is_handed_on_without_the_phrase(
    paths, detector, say, question
):
    detector.reset()
    [wake] = detector.feed(np.concatenate([say(f"Hello guidepost {question}?"), SECOND]))
    heard = open_engine(paths, SpeechSettings()).decode(wake.following).hypotheses[0].text
    assert spelling_key(heard) == question
