"""The control socket, and settings that change under a running kiosk."""

import socket
import stat

import numpy as np
import pytest

from firmware_app.kiosk.control import client
from firmware_app.kiosk.control.client import address_of
from firmware_app.kiosk.control.server import LONGEST_REQUEST
from firmware_app.messages import GuidepostError
from firmware_app.settings.config import save_setting

TIME_HERE = "What time is it?"


def test_the_socket_is_for_the_group_only(running):
    assert stat.S_IMODE((running.paths.home / "control.sock").stat().st_mode) == 0o660


def test_the_service_listens_off_the_card_and_a_second_kiosk_is_refused(
    start, new_home, tmp_path, monkeypatch
):
    monkeypatch.setattr(client, "RUNTIME_DIR", tmp_path)
    client.socket_files(new_home)[0].touch()  # left by one that was killed
    running = start()
    assert running.status["ok"]
    assert not (new_home.home / "control.sock").exists()
    with pytest.raises(GuidepostError, match="already running"):
        start()
    assert running.status["ok"]


@pytest.mark.parametrize(
    "line",
    [
        b"\xff\n",
        b"[]\n",
        b'{"do": "dance"}\n',
        b'{"do": "ask", "text": 7}\n',
        b'{"do": "hold", "seconds": 1e9}\n',
        b'{"do": "choose", "index": -1}\n',
        b'{"do": "hear", "audio": "AA=="}\n',
        pytest.param(b" " * LONGEST_REQUEST, id="too long"),
    ],
)
def test_a_bad_request_is_refused_and_the_kiosk_goes_on(running, line):
    with socket.socket(socket.AF_UNIX) as caller:
        with address_of(running.paths.home / "control.sock") as address:
            caller.connect(address)
        caller.sendall(line)
        assert caller.recv(1000).startswith(b'{"error": ')
    assert running.status["ok"]


def test_the_microphones_level_is_lent_to_the_doctor(running):
    running.parts.microphone.play(np.tile(np.float32([1, 0]), 10**6))
    level = running.request("level", seconds=0.3)
    running.parts.microphone.play(np.zeros(0, np.float32))
    assert (level["peak"], round(level["clipped"], 1), round(level["rms"], 1)) == (1, 0.5, 0.7)


def test_settings_arrive_unbidden_and_a_bad_one_is_refused_even_across_a_restart(start, new_home):
    running = start()
    running.request("ask", text=TIME_HERE)
    new_home.settings_file.write_text('[wake]\nphrase = ""\n[site]\nlocation = "35.68,139.69"\n')
    running.until(lambda: running.status["clock"]["time"].endswith("+09:00"))
    running.until(lambda: running.kiosk and running.kiosk.answerer.zone.key == "Asia/Tokyo")
    assert running.status["counts"]["answer"] == 1

    good = new_home.settings_file.read_text()
    new_home.settings_file.write_text(good.replace("location", "locaton"))
    assert "site.locaton" in running.shows_fault("settings")
    running.stop()
    running = start()
    assert "site.locaton" in running.shows_fault("settings")
    assert running.kiosk.answerer.zone.key == "Asia/Tokyo"
    assert "Lima" in running.request("ask", text="capital of Peru")["text"]
    new_home.settings_file.write_text(good)
    running.clears("settings")


def test_a_wake_phrase_that_cannot_be_said_is_named_and_leaves_the_button(start, new_home):
    save_setting(new_home, "wake.phrase", "?!")
    running = start()
    assert "wake.phrase" in running.shows_fault("settings")
    assert running.request("tap")["state"] == "showing"
