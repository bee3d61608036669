"""The wake phrase through the real machine, worker and models."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from firmware_app.kiosk.health.faults import Cause
from firmware_app.kiosk.interaction.end_of_speech import (
    FINISHED_S,
    SILENT_S,
    UNFINISHED_S,
    silence_needed_s,
)
from firmware_app.kiosk.interaction.states import Idle, Listening, Showing
from firmware_app.messages import SAMPLE_RATE, Reply, ReplyKind
from firmware_app.settings.config import save_setting
from firmware_app.speech.wake.phrase import Phrase

PHRASE = "Hello guidepost."
CAPITAL = "What is the capital of France?"


@pytest.fixture
def visitor(answerer, new_visitor):
    return new_visitor(answerer, phrase=Phrase(PHRASE))


@pytest.fixture
def talk(visitor, say):
    """Says each text or recording, and waits each number of seconds. The worker keeps up."""

    def talk(*parts):
        for part in parts:
            audio = say(part) if isinstance(part, str) else part
            audio = np.zeros(int(part * SAMPLE_RATE), "f") if np.isscalar(audio) else audio
            for block in np.array_split(audio, len(audio) // 1600):
                visitor.speak(block)
                visitor.settle()
        return visitor.state

    return talk


@pytest.mark.parametrize("parts", [[f"Hello guidepost {CAPITAL.lower()}"], [PHRASE, 3, CAPITAL]])
def test_the_question_may_come_in_one_breath_or_after_a_pause(talk, parts):
    reply = talk(*parts, 0.9).outcome.reply
    assert "Paris" in reply.answer
    assert reply.heard.lower().startswith("what")


def test_a_question_without_the_phrase_is_not_heard(talk):
    assert isinstance(talk(CAPITAL, 1), Idle)


def test_an_unfinished_sentence_is_given_time(talk):
    assert isinstance(talk(PHRASE, 0.6, "What is the capital of", 1), Listening)
    assert "Canberra" in talk("Australia?", 0.9).outcome.reply.answer


def test_a_wake_with_no_question_goes_back_to_what_was_shown_and_does_not_recur(talk, visitor):
    visitor.type(CAPITAL)
    shown = visitor.state
    assert isinstance(talk(PHRASE, 0.6), Listening)
    assert talk(SILENT_S) is shown
    assert talk(1) is shown


def test_the_phrase_said_with_the_button_down_does_not_wake_it_afterwards(talk, visitor):
    visitor.move(True)
    talk(CAPITAL, PHRASE)
    visitor.move(False)
    assert isinstance(talk(1), Showing)


@pytest.mark.parametrize("words", ["Say hello, Guidepost.", "Follow the yellow guide posts."])
def test_a_reply_that_sounds_like_the_phrase_does_not_wake_it(talk, visitor, words):
    reply = replace(visitor.type(CAPITAL), detail=words)
    shown = replace(visitor.state, outcome=replace(visitor.state.outcome, reply=reply))
    visitor.machine.state, visitor.machine.speaking = shown, True
    assert talk(0.3, PHRASE, 0.6) is shown
    visitor.machine.speaking = False
    assert talk(1) is shown


def test_the_phrase_interrupts_a_reply_whose_last_words_are_not_taken_for_the_question(
    talk, visitor
):
    visitor.type("What is the capital of Peru?")
    visitor.machine.speaking = True
    assert isinstance(talk(0.3, PHRASE, 0.3, "And Mongolia.", 0.4), Listening)  # and its echo
    visitor.machine.speaking = False
    assert isinstance(talk(2), Listening)
    reply = talk(CAPITAL, 0.9).outcome.reply
    assert (reply.answer, reply.heard.lower()[:4]) == ("Paris", "what")


def test_a_question_begun_over_a_reply_is_heard_whole(talk, visitor, say):
    visitor.type("What is the capital of Peru?")
    visitor.machine.speaking = True
    begun, rest = np.array_split(say(f"Hello guidepost {CAPITAL.lower()}"), 2)
    talk(0.3, begun)
    visitor.machine.speaking = False
    assert talk(rest, 2).outcome.reply.heard.lower().startswith("what is the capital")


def test_a_stuck_button_leaves_the_phrase_working(talk, visitor):
    visitor.machine.conditions({Cause.BUTTON}, visitor.now)
    assert visitor.state.cause is Cause.BUTTON
    assert "Paris" in talk(PHRASE, 0.6, CAPITAL, 0.9).outcome.reply.answer


def test_the_button_takes_over_from_the_phrase(talk, visitor):
    talk(PHRASE, 0.6)
    visitor.move(True)
    assert isinstance(talk(CAPITAL, 2), Listening)
    visitor.move(False)
    assert "Paris" in visitor.settle().outcome.reply.answer


def test_a_phrase_that_a_slow_worker_reaches_too_late_is_forgotten(talk, visitor, say):
    visitor.machine.hear(np.pad(say(PHRASE), (0, 10 * SAMPLE_RATE)))
    states = [talk(0.2) for _ in range(4)]
    assert all(isinstance(state, Idle) for state in states)


@pytest.mark.parametrize(
    ("heard", "kind", "seconds"),
    [
        ("Where is the nearest bank?", ReplyKind.ANSWER, FINISHED_S),
        ("Is there a bank near the?", ReplyKind.ANSWER, UNFINISHED_S),
        ("Is there a bank...", ReplyKind.ANSWER, UNFINISHED_S),
        ("Excuse me.", ReplyKind.SOCIAL, UNFINISHED_S),
        ("Could you tell me?", ReplyKind.UNKNOWN, UNFINISHED_S),
    ],
)
def test_only_a_whole_question_is_ended_quickly(heard, kind, seconds):
    assert silence_needed_s(Reply(heard, kind, "")) == seconds


def test_the_run_command_wakes_to_a_real_microphone(
    paths, say, virtual_microphone, until, tmp_path
):
    env = os.environ | {"GUIDEPOST_HOME": tmp_path / "home", "GUIDEPOST_ASSETS": paths.assets}
    save_setting(replace(paths, home=tmp_path / "home"), "display.kind", "terminal")
    command, screen = [Path(sys.executable).with_name("guidepost"), "run"], tmp_path / "screen"
    with screen.open("w") as output:
        kiosk = subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=output)
    try:
        until(lambda: "hello guidepost" in screen.read_text())
        asked = np.pad(say(f"{PHRASE} {CAPITAL}"), (SAMPLE_RATE, 3 * SAMPLE_RATE))
        until(lambda: "Paris" in screen.read_text(), lambda: virtual_microphone.play(asked).wait())
    finally:
        kiosk.terminate()
    assert kiosk.wait() == 0
