"""The commands that reach a running kiosk, run as a user runs them."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile
from PIL import Image

from firmware_app.kiosk.health.status import status
from firmware_app.kiosk.interaction.states import Listening
from firmware_app.messages import SAMPLE_RATE


def guidepost(paths, *arguments, status=0):
    env = os.environ | {"GUIDEPOST_HOME": paths.home, "GUIDEPOST_ASSETS": paths.assets}
    command = [Path(sys.executable).with_name("guidepost"), *arguments]
    result = subprocess.run(command, env=env, capture_output=True, text=True)
    assert result.returncode == status, result.stderr
    assert "Traceback" not in result.stderr
    return result.stdout + result.stderr


def test_status_of_a_stopped_kiosk_fails_and_still_reports(new_home):
    report = json.loads(guidepost(new_home, "status", "--json", status=1))
    assert (report["ok"], report["state"], report["faults"]) == (False, "stopped", {})
    assert report["data"][0]["source"] == "helsinki" and report["data"][0]["age_days"] > 2000
    assert not new_home.home.exists()
    new_home.home.mkdir()
    new_home.site_database.write_bytes(b"damaged")
    new_home.settings_file.write_text("[speech]\nthreads = 0")
    told = guidepost(new_home, "status", status=1)
    assert "site.sqlite is damaged" in told and "speech.threads must be" in told


def test_status_reads_the_boards_temperature(new_home, tmp_path):
    (zone := tmp_path / "sys/class/thermal/thermal_zone0").mkdir(parents=True)
    (zone / "temp").write_text("61322\n")
    assert status(new_home, tmp_path)["temperature_c"] == 61.3


def test_status_loads_no_heavy_library(new_home, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    loaded = guidepost(new_home, "status", status=1).split()
    assert "firmware_app.kiosk.health.status" in loaded
    assert not {"numpy", "onnxruntime", "pydantic", "rich", "PIL", "websockets"} & set(loaded)


@pytest.mark.parametrize("command", ["press", "screenshot"])
def test_a_stopped_kiosk_cannot_be_pressed_or_seen(new_home, command):
    assert "not running" in guidepost(new_home, command, status=1)


def test_a_press_is_answered_counted_and_seen_in_a_screenshot(running, say, tmp_path):
    paths, before = running.paths, running.status["counts"]["answer"]
    soundfile.write(tmp_path / "q.wav", say("What is the capital of France?"), SAMPLE_RATE)
    assert "Paris" in guidepost(paths, "press", "--audio", tmp_path / "q.wav")
    assert "Lima" in guidepost(paths, "press", "--text", "and of Peru?")
    assert "Lima" in guidepost(paths, "screenshot", tmp_path / "screen.png")
    assert Image.open(tmp_path / "screen.png").tobytes() == running.parts.display.image.tobytes()
    report = json.loads(guidepost(paths, "status", "--json"))
    assert report["counts"]["answer"] == before + 2
    assert report["latency_ms"]["worst"] > 0 and report["memory_mib"] > 100
    assert "ms median" in guidepost(paths, "status")


def test_a_hold_listens_to_the_kiosks_own_microphone(running, say, monkeypatch):
    speech, kiosk = [say("What is the capital of France?")], running.kiosk

    def spoken_once_held():
        is_held = isinstance(kiosk.machine.state, Listening)
        return speech.pop() if is_held and speech else np.zeros(0, np.float32)

    monkeypatch.setattr(running.parts.microphone, "read", spoken_once_held)
    monkeypatch.setattr("firmware_app.kiosk.interaction.machine.TAP_S", 0)
    assert "Paris" in running.request("hold", seconds=2)["text"]


def test_the_time_that_is_set_is_the_running_kiosks(running):
    assert "set by the operator" in guidepost(running.paths, "clock", "set", "2031-06-01", "04:30")
    assert "04:3" in running.request("ask", text="What time is it?")["text"]
    assert "2031" not in guidepost(running.paths, "clock", "unset")
    for bad in ("teatime", "2031-06-01"):
        guidepost(running.paths, "clock", "set", bad, status=2)


def test_a_setting_is_in_force_when_config_set_returns(running):
    guidepost(running.paths, "config", "set", "dialogue.timeout_s", "0", status=2)
    assert "taken it up" in guidepost(running.paths, "config", "set", "site.fallback", "Ask Pia.")
    assert "Ask Pia." in running.request("ask", text="Who won the cup?")["reply"]["detail"]
    assert "Who won the cup?" in guidepost(running.paths, "log")
