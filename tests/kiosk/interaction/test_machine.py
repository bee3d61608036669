"""The real machine, worker and models, on a clock that the tests move."""

import threading

import numpy as np
import pytest

from firmware_app.kiosk.answerer import Answerer
from firmware_app.kiosk.health.faults import Cause
from firmware_app.kiosk.interaction.end_of_speech import SILENT_S
from firmware_app.kiosk.interaction.machine import ERROR_S, HUNG_S, PICK_S, REFRESH_S
from firmware_app.kiosk.interaction.states import Fault, Idle, Listening, Showing, Thinking
from firmware_app.kiosk.worker import Outcome
from firmware_app.messages import SAMPLE_RATE, Choice, Context, GuidepostError, Reply, ReplyKind
from firmware_app.screen.screens import Screens
from firmware_app.settings.config import Settings
from firmware_app.speech.audio import LONGEST_QUESTION_S
from firmware_app.upkeep.changes import remove_source
from firmware_app.upkeep.sources import open_knowledge

CAPITAL = "What is the capital of France?"


def silence(seconds):
    return np.zeros(int(seconds * SAMPLE_RATE), np.float32)


@pytest.fixture
def visitor(answerer, new_visitor):
    return new_visitor(answerer)


def test_a_question_is_answered_and_then_forgotten(visitor, say):
    assert "Paris" in visitor.ask(say(CAPITAL)).answer
    assert visitor.answerer.conversation.context.request
    visitor.wait(visitor.answerer.settings.dialogue.timeout_s + 1)
    assert isinstance(visitor.state, Idle)
    assert visitor.answerer.conversation.context == Context()


def test_the_reply_is_worked_out_at_the_pause_but_not_committed_until_release(visitor, say):
    visitor.move(True)
    visitor.speak(np.concatenate([say(CAPITAL), silence(0.6)]))
    assert isinstance(visitor.settle(), Listening)
    assert visitor.answerer.conversation.context == Context()
    visitor.move(False)  # with no time for the worker
    assert "Paris" in visitor.state.outcome.reply.answer


def test_that_reply_is_dropped_when_speech_resumes(visitor, say):
    visitor.move(True)
    visitor.speak(np.concatenate([say("Good morning."), silence(0.6)]))
    visitor.settle()
    assert "Paris" in visitor.ask(say(CAPITAL)).answer


def test_the_last_moment_before_the_press_is_kept_and_nothing_older(visitor, say, monkeypatch):
    asked, answer = [], visitor.worker.answer
    monkeypatch.setattr(visitor.worker, "answer", lambda *a: asked.append(a[0]) or answer(*a))
    speech, early = say(CAPITAL), SAMPLE_RATE * 3 // 10
    visitor.speak(np.concatenate([say("Good morning."), speech[:early]]))
    visitor.ask(speech[early:])
    assert np.array_equal(asked[-1][:SAMPLE_RATE], speech[:SAMPLE_RATE])


def test_live_text_takes_no_more_than_half_of_a_slow_worker(visitor, say, monkeypatch):
    rounds, update, cost_s = [], visitor.worker.update_live_text, 0.5
    finished = threading.Semaphore(0)

    def slow(live, samples):
        rounds.append(visitor.now)
        visitor.worker._submit(finished.acquire)
        return update(live, samples)

    monkeypatch.setattr(visitor.worker, "update_live_text", slow)
    monkeypatch.setattr("firmware_app.kiosk.interaction.utterance.PAUSE_S", 9)
    visitor.move(True)
    done = 0
    for block in np.array_split(np.tile(say(CAPITAL), 2), 40):
        visitor.speak(block)
        if len(rounds) > done and visitor.now >= rounds[-1] + cost_s:
            done += 1
            finished.release()
            visitor.settle()
    finished.release()
    assert len(rounds) >= 2
    assert min(np.diff(rounds)) >= 2 * cost_s


def test_speech_is_cut_at_the_limit_but_still_answered(visitor, say):
    visitor.move(True)
    visitor.speak(np.concatenate([say(CAPITAL), silence(LONGEST_QUESTION_S)]))
    assert "Paris" in visitor.settle().outcome.reply.answer


def test_a_button_that_sticks_after_a_whole_question_does_not_hold_up_the_reply(visitor, say):
    visitor.move(True)
    visitor.speak(np.concatenate([say(CAPITAL), silence(SILENT_S - 1)]))
    assert isinstance(visitor.settle(), Listening)
    assert not visitor.machine.button_seems_stuck(visitor.now)
    visitor.speak(silence(1.5))
    assert "Paris" in visitor.settle().outcome.reply.answer
    assert visitor.machine.button_seems_stuck(visitor.now)


def test_a_visitor_who_holds_the_button_and_thinks_for_long_is_still_heard(visitor, say):
    visitor.move(True)
    visitor.speak(silence(SILENT_S + 2))
    assert "Paris" in visitor.ask(say(CAPITAL)).answer


@pytest.mark.parametrize("level", [0, 0.1])
def test_silence_and_noise_are_unheard(visitor, level):
    noise = np.random.default_rng(0).normal(0, level, 2 * SAMPLE_RATE).astype(np.float32)
    assert visitor.ask(noise).kind is ReplyKind.UNHEARD


def test_a_tap_is_no_question_even_amid_speech(visitor, say):
    visitor.move(True)
    visitor.machine.hear(say(CAPITAL))
    visitor.move(False, 0.2)
    assert visitor.settle().outcome.reply.kind is ReplyKind.UNHEARD


def test_a_bouncing_button_is_one_press_and_one_release(visitor, say):
    visitor.move(True)
    listening = visitor.state
    for down in (False, True, False, True):
        visitor.move(down, 0.004)
    assert visitor.state is listening
    visitor.speak(say(CAPITAL))
    for down in (False, True, False, True, False):
        visitor.move(down, 0.004)
    assert "Paris" in visitor.settle().outcome.reply.answer


def test_a_tap_does_not_lose_a_reply_that_is_on_its_way(visitor):
    busy = threading.Event()
    visitor.worker._submit(busy.wait)
    visitor.machine.state = Thinking(visitor.now, visitor.worker.answer(CAPITAL, Context()))
    visitor.tap()
    busy.set()
    assert "Paris" in visitor.settle().outcome.reply.answer


def test_taps_turn_the_pages_of_a_long_reply_and_come_round(answerer, new_visitor):
    visitor = new_visitor(answerer, (64, 64))
    visitor.type("Which countries border China?")
    pages = len(visitor.state.outcome.pages)
    turned = [visitor.tap() or visitor.state.page for _ in range(pages)]
    assert pages > 1
    assert turned == [*range(1, pages), 0]


@pytest.fixture(params=[ReplyKind.CLARIFY, ReplyKind.ANSWER])
def offer(visitor, request):
    choices = []
    for country in ("Austria", "Australia"):
        visitor.type(f"What is the capital of {country}?")
        choices.append(Choice(country, visitor.state.outcome.context.request))
    reply = Reply("", request.param, "Which?", choices=("Austria", "Australia"))
    outcome = Outcome(reply, Context(choices=tuple(choices)), Screens((320, 240)).reply(reply))
    visitor.machine.state = Showing(visitor.now, outcome)
    return outcome


def test_taps_move_through_the_choices_a_wait_takes_one_and_a_tap_goes_back(visitor, offer):
    visitor.tap()
    visitor.tap()
    assert visitor.state.picked == 1
    visitor.wait(PICK_S + 0.1)
    assert "Canberra" in visitor.settle().outcome.reply.answer
    visitor.tap()
    assert (visitor.state.outcome, visitor.state.picked) == (offer, None)
    assert visitor.answerer.conversation.context is offer.context


def test_a_tap_past_the_last_choice_takes_none(visitor, offer):
    for _ in range(3):
        visitor.tap()
    visitor.wait(PICK_S + 0.1)
    assert visitor.settle().outcome is offer


@pytest.mark.parametrize("ending", ["silence", "tap"])
def test_in_tap_mode_a_tap_starts_a_question_and_silence_or_a_tap_ends_it(
    answerer, new_visitor, say, ending
):
    visitor = new_visitor(answerer, tap=True)
    visitor.tap()
    visitor.speak(say(CAPITAL))
    assert isinstance(visitor.state, Listening)
    visitor.tap() if ending == "tap" else visitor.speak(silence(2))
    assert "Paris" in visitor.settle().outcome.reply.answer


def test_in_tap_mode_holding_works_too_and_an_idle_tap_comes_to_nothing(answerer, new_visitor, say):
    visitor = new_visitor(answerer, tap=True)
    visitor.tap()
    visitor.speak(silence(6))
    assert isinstance(visitor.state, Idle)
    assert "Paris" in visitor.ask(say(CAPITAL)).answer


def test_in_tap_mode_taps_step_through_a_reply_and_the_next_starts_a_question(
    answerer, new_visitor
):
    visitor = new_visitor(answerer, (128, 64), tap=True)
    visitor.type("Which countries border China?")
    for page in range(1, len(visitor.state.outcome.pages)):
        visitor.tap()
        assert visitor.state.page == page
    visitor.tap()
    assert isinstance(visitor.state, Listening)


def test_listening_times_out_to_idle_though_no_audio_and_no_release_ever_come(visitor):
    visitor.move(True)
    visitor.wait(LONGEST_QUESTION_S + 2)
    assert isinstance(visitor.settle(), Showing)
    visitor.wait(visitor.answerer.settings.dialogue.timeout_s)
    assert isinstance(visitor.state, Idle)


def test_a_reply_stays_up_while_it_is_read_out_but_not_for_ever(visitor):
    visitor.type(CAPITAL)
    visitor.machine.speaking = True
    visitor.wait(visitor.answerer.settings.dialogue.timeout_s + 1)
    assert isinstance(visitor.settle(), Showing)
    visitor.wait(600)
    assert isinstance(visitor.state, Idle)


@pytest.mark.parametrize("asked", [True, False])
def test_a_hung_worker_ends_the_kiosk_whether_or_not_anyone_asks(visitor, asked):
    hung = threading.Event()
    visitor.worker._submit(hung.wait)
    if asked:
        visitor.machine.ask(CAPITAL, visitor.now)
    visitor.wait(0)
    with pytest.raises(GuidepostError, match="must be restarted"):
        visitor.wait(HUNG_S + 1)
    hung.set()


def test_a_dead_microphone_is_a_fault_for_as_long_as_it_lasts(visitor):
    visitor.move(True)
    visitor.machine.conditions({Cause.MICROPHONE}, visitor.now)
    visitor.move(False)
    visitor.tap()
    assert visitor.state.cause is Cause.MICROPHONE
    visitor.machine.conditions((), visitor.now)
    assert isinstance(visitor.state, Idle)


def test_a_rebuilt_database_is_picked_up_and_a_damaged_one_is_a_fault(new_home, new_visitor):
    visitor = new_visitor(Answerer(new_home, Settings(), open_knowledge(new_home)))
    assert visitor.type("Where is the nearest pharmacy?").kind is ReplyKind.ANSWER
    whole = new_home.site_database.read_bytes()
    remove_source(new_home, "helsinki")
    assert visitor.type("Where is the nearest pharmacy?").kind is ReplyKind.UNKNOWN

    new_home.site_database.write_bytes(b"damaged")
    for _ in range(2):
        visitor.wait(REFRESH_S)
        visitor.settle()
    assert isinstance(visitor.state, Fault)
    assert "site.sqlite is damaged" in str(visitor.state.error)
    new_home.site_database.write_bytes(whole)
    visitor.wait(ERROR_S)
    assert isinstance(visitor.state, Idle)
    assert visitor.type("Where is the nearest pharmacy?").kind is ReplyKind.ANSWER
