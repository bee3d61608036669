import logging
import time

from firmware_app.guide.log import log_file
from firmware_app.kiosk.interaction.states import Showing
from firmware_app.messages import SAMPLE_RATE, ReplyKind

UNANSWERABLE = "Who won the football match?"


def files_in(folder):
    return {file: file.stat().st_mtime_ns for file in folder.rglob("*")}


def test_nothing_from_before_the_press_is_logged_though_it_helps_the_reply(
    kiosk, say, until, caplog, monkeypatch
):
    caplog.set_level(logging.DEBUG, "firmware_app")
    monkeypatch.setattr(
        "firmware_app.kiosk.interaction.machine._PRE_ROLL", 3 * SAMPLE_RATE
    )  # whole words
    machine, now = kiosk.machine, time.monotonic()
    machine.hear(say("I like bananas."))
    machine.button(True, now - 2)
    machine.hear(say(UNANSWERABLE))
    machine.button(False, now)
    until(lambda: isinstance(machine.state, Showing), kiosk.step)
    reply = machine.state.outcome.reply
    assert reply.kind is ReplyKind.UNKNOWN and "banana" in reply.heard
    kiosk._worker.refresh().future.result()
    kiosk.answerer.write_log()
    written = log_file(kiosk.answerer.paths).read_text()
    assert "football" in written
    assert "banana" not in written
    assert "banana" not in caplog.text and "football" not in caplog.text


def test_a_visit_writes_nothing_until_its_batch_is_asked_for_and_then_only_words(running, say):
    running.request("log")
    before = files_in(running.paths.home)
    running.parts.microphone.play(say("Where is the sauna?"))
    running.request("hold", seconds=1.5)
    running.request("ask", text=UNANSWERABLE)
    assert files_in(running.paths.home) == before
    running.request("log")
    changed = files_in(running.paths.home).items() - before.items()
    assert [file for file, _ in changed] == [log_file(running.paths)]
    assert UNANSWERABLE in log_file(running.paths).read_text()


def test_waiting_questions_are_written_when_the_kiosk_stops(start, new_home):
    running = start()
    running.request("ask", text=UNANSWERABLE)
    running.stop()
    assert UNANSWERABLE in log_file(new_home).read_text()
