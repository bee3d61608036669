"""Each fault shows on the screen and in `status`, and clears when its cause has gone."""

import gc
import logging
import os
import signal
import threading
import time
from pathlib import Path

import numpy as np
import pytest

from firmware_app.hardware import clock
from firmware_app.hardware.audio import process
from firmware_app.hardware.button import AwaitedButton, EnterKey, SimulatedButton
from firmware_app.hardware.display import SimulatedDisplay
from firmware_app.hardware.light import Signal
from firmware_app.hardware.microphone import PortAudioMicrophone, SimulatedMicrophone
from firmware_app.kiosk.interaction.states import Fault, Idle, Showing
from firmware_app.kiosk.loop import Kiosk
from firmware_app.kiosk.parts import Parts
from firmware_app.messages import SAMPLE_RATE, GuidepostError
from firmware_app.upkeep.adding import add_sources
from firmware_app.upkeep.catalogue import sources_folder
from firmware_app.upkeep.changes import remove_source

PERU = "What is the capital of Peru?"


def open_files():
    gc.collect()  # `status` runs in this process too, and leaves its connections to the collector
    return len(os.listdir("/proc/self/fd"))  # noqa: PTH208


def rot(file):
    """Leaves the header whole, so that the file still opens."""
    with file.open("r+b") as stream:
        stream.seek(4096)
        stream.write(b"\xff" * (file.stat().st_size - 4096))


def with_real_microphone(*_):
    return Parts(SimulatedButton(), PortAudioMicrophone(""), SimulatedDisplay((320, 240)))


def test_a_48_khz_stereo_microphone_that_is_missing_stalls_and_is_unplugged_20_times(
    start, virtual_microphone, until, monkeypatch
):
    monkeypatch.setattr("firmware_app.hardware.audio.process._RETRY_S", 0.02)
    virtual_microphone.unplug()
    running = start(with_real_microphone)
    assert "microphone" in running.shows_fault("microphone")
    virtual_microphone.plug_in()
    running.clears("microphone")
    assert running.request("level", seconds=0.2)["peak"] == 0
    running.kiosk._worker.refresh().future.result()  # the last models have been opened
    threads, files = threading.active_count(), open_files()

    virtual_microphone.server.send_signal(signal.SIGSTOP)
    with monkeypatch.context() as patch:
        patch.setitem(process._STALL_S, "capture", 0.2)
        running.until(lambda: "no audio flows" in str(running.status["faults"]))
    running.shows_fault("microphone")
    virtual_microphone.server.send_signal(signal.SIGCONT)
    running.clears("microphone")
    for _ in range(20):
        virtual_microphone.unplug()
        running.shows_fault("microphone")
        virtual_microphone.plug_in()
        running.clears("microphone")
    until(lambda: threading.active_count() <= threads and open_files() <= files)


def test_a_stuck_button(running, monkeypatch):
    monkeypatch.setattr("firmware_app.kiosk.interaction.machine.SILENT_S", 0.2)
    running.parts.button.set(True)
    assert "stuck" in running.shows_fault("button")
    running.parts.button.set(False)
    running.clears("button")


def test_a_button_stuck_for_ten_minutes_asks_once_and_is_then_a_fault(kiosk):
    button, start, states = kiosk.parts.button, time.monotonic(), []
    button.set(True)
    for second in range(600):
        kiosk.turn(start + second)
        kiosk._worker.refresh().future.result()
        states.append(kiosk.machine.state)
    assert isinstance(states[25], Fault)
    assert states[-1] is states[25]
    assert "stuck" in kiosk.parts.display.text
    assert sum(kiosk.stats.as_json()["counts"].values()) == 1
    button.set(False)
    for second in (600, 601):
        kiosk.turn(start + second)
    assert isinstance(kiosk.machine.state, Idle)
    assert not kiosk.faults


def hold_in_silence(kiosk, seconds):
    """Turns the loop once a second, on a clock of its own."""
    kiosk.parts.button.set(True)
    kiosk.parts.microphone.read = lambda: np.zeros(SAMPLE_RATE, np.float32)
    start = time.monotonic()
    for second in range(seconds + 1):
        kiosk.turn(start + second)
        yield dict(kiosk.faults)


def test_a_button_that_is_down_in_silence_is_named_after_5_s_and_still_listens(kiosk):
    faults = list(hold_in_silence(kiosk, 6))
    assert not any(faults[:5]) and "stuck" in faults[-1]["button"]
    assert kiosk.parts.display.text.startswith("Listening")
    assert "check the button" in kiosk.parts.display.text


def test_the_enter_key_is_let_go_and_never_called_stuck(answerer):
    with Path(os.devnull).open() as keys:
        parts = Parts(EnterKey(keys.fileno()), SimulatedMicrophone(), SimulatedDisplay((320, 240)))
        with Kiosk(answerer, parts) as kiosk:
            assert not any(hold_in_silence(kiosk, 8))
            kiosk._worker.refresh().future.result()
    assert not parts.button.down


def test_a_fault_is_logged_once_when_it_comes_and_once_when_it_goes(kiosk, caplog):
    caplog.set_level(logging.INFO)
    for kiosk.parts.speaker.fault in ("unplugged", "unplugged", "", ""):
        kiosk.turn(time.monotonic())
    assert caplog.messages == [
        "The speaker is not working: unplugged.",
        "The fault has cleared: speaker.",
    ]


def test_a_release_whose_edge_is_lost_is_still_seen(kiosk, until):
    kiosk.parts.button.set(True)
    kiosk.step()
    kiosk.parts.button.down = False
    until(lambda: isinstance(kiosk.machine.state, Showing), kiosk.step)


def test_a_pin_that_cannot_be_used_is_named_and_taken_up_when_it_can(start, monkeypatch):
    monkeypatch.setattr("firmware_app.hardware.button._RETRY_S", 0)
    free = []

    def opener():
        if not free:
            raise GuidepostError("Check button.pin.")
        return free[0]

    button = AwaitedButton(opener, "Check button.pin.")
    running = start(lambda *_: Parts(button, SimulatedMicrophone(), SimulatedDisplay((320, 240))))
    assert "button.pin" in running.shows_fault("settings")
    free.append(SimulatedButton())
    running.clears("settings")
    free[0].set(True)
    running.until(lambda: running.status["state"] == "listening")


def test_a_failing_display_shows_in_the_screenshot_and_on_the_light(running):
    running.parts.display.fault = "Remote I/O error"
    running.request("ask", text=PERU)
    assert "Remote I/O error" in running.shows_fault("display")
    assert running.parts.light.signal is Signal.FAULT
    running.parts.display.fault = ""
    running.clears("display")
    running.until(lambda: "Lima" in running.parts.display.text)


@pytest.mark.parametrize(
    ("field", "value", "told"), [(4, 0, "is full"), (8, os.ST_RDONLY, "is read-only")]
)
def test_a_full_or_read_only_disk_stops_no_answer(running, monkeypatch, field, value, told):
    disk = list(os.statvfs(running.paths.home))
    disk[field] = value
    with monkeypatch.context() as patch:
        patch.setattr(os, "statvfs", lambda _: os.statvfs_result(disk))
        assert told in running.shows_fault("disk")
        assert "Lima" in running.request("ask", text=PERU)["text"]
    running.clears("disk")


def test_a_clock_that_jumps_is_not_trusted_until_it_is_right_again(running, monkeypatch):
    uptime = clock._uptime
    with monkeypatch.context() as patch:
        patch.setattr(clock, "_uptime", lambda: uptime() + 7200)
        assert "-120 minutes" in running.shows_fault("clock")
        assert not running.status["clock"]["trusted"]
        assert not running.kiosk.answerer.situation(None).clock_trusted
    running.clears("clock")
    assert running.status["clock"]["trusted"]


def test_a_corrupt_database_mends_itself_from_the_kept_files_once_it_can(
    start, new_home, tmp_path, monkeypatch
):
    monkeypatch.setattr("firmware_app.kiosk.health.monitors.MEND_AGAIN_S", 0)
    sheet = tmp_path / "cafes.csv"
    sheet.write_text("name,lat,lon,phone\nCafe Wimbrel,60.168,24.949,+358 9 555 0101\n")
    remove_source(new_home, "helsinki")
    add_sources(new_home, [sheet])
    running = start()
    away = sources_folder(new_home).rename(tmp_path / "away")
    rot(new_home.site_database)
    assert "site.sqlite is damaged" in running.shows_fault("database")
    running.until(lambda: "cannot be rebuilt" in running.status["faults"]["database"])
    away.rename(sources_folder(new_home))
    running.clears("database")
    assert "0101" in running.request("ask", text="What is Cafe Wimbrel's phone number?")["text"]


def test_a_kiosk_that_starts_on_a_corrupt_database_mends_it(start, new_home):
    new_home.site_database.write_bytes(b"damaged")
    running = start()
    running.clears("database")
    assert "Lima" in running.request("ask", text=PERU)["text"]


def test_a_failed_question_is_a_fault_whose_words_stay_out_of_the_journal(
    running, monkeypatch, caplog
):
    monkeypatch.setattr(running.kiosk.answerer.guide, "turn", lambda question, *_: {}[question])
    running.request("ask", text="my secret")
    assert "KeyError" in running.shows_fault("answering")
    assert "KeyError" in caplog.text
    assert "my secret" not in caplog.text + str(running.status)
    monkeypatch.setattr("firmware_app.kiosk.interaction.machine.ERROR_S", 0)
    running.clears("answering")


def test_a_thread_that_dies_ends_the_kiosk_for_systemd_to_restart(start):
    running = start()
    threading.Thread(target=lambda: 1 / 0, name="pin events").start()
    running.until(lambda: running.ended_by)
    assert "'pin events' died of ZeroDivisionError" in str(running.ended_by)
    assert running.status["state"] == "stopped"
