import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from gpiozero.pins.mock import MockFactory

from firmware_app.hardware import button
from firmware_app.hardware.audio.level import level_of
from firmware_app.messages import SAMPLE_RATE
from firmware_app.settings.config import Settings, save_setting, settings_from
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.doctor import devices
from firmware_app.upkeep.doctor.checks import examine
from firmware_app.upkeep.doctor.devices import RunningKiosk, judge_level
from firmware_app.upkeep.doctor.speed import Speed
from firmware_app.upkeep.doctor.verdict import Part, Result
from firmware_app.upkeep.setup import set_up

TONE = np.sin(np.arange(8 * SAMPLE_RATE, dtype=np.float32) / 6)


def doctor(paths, *arguments):
    env = os.environ | {"GUIDEPOST_HOME": paths.home, "GUIDEPOST_ASSETS": paths.assets}
    command = [Path(sys.executable).with_name("guidepost"), "doctor", *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True)


def test_a_spoken_question_is_timed_and_a_model_is_recommended(new_home):
    result = doctor(new_home, "--json", "settings", "question")
    report = json.loads(result.stdout)
    assert (result.returncode, report["ok"]) == (0, True)
    figures = report["parts"]["question"]["figures"]
    speed = Speed(figures["base_ms"], figures["reader_ms"], figures["memory_mib"])
    assert speed.base_ms > 0
    assert report["speech_model"] == speed.speech_model


def test_a_bad_setting_is_named_and_the_other_parts_are_still_tested(new_home):
    new_home.home.mkdir()
    new_home.settings_file.write_text('[button]\npin = "ninety"')
    result = doctor(new_home, "settings", "clock")
    found, remedy, clock = result.stdout.splitlines()
    assert result.returncode == 1
    assert "FAILED" in found
    assert "button.pin" in found
    assert "config set" in remedy
    assert clock.startswith("clock       ok")


@pytest.mark.parametrize(
    ("speed", "changes"),
    [
        (Speed(150, 200, 4000), []),
        (Speed(900, 1000, 4000), ["speech.model tiny"]),
        (Speed(900, None, 4000), ["speech.model tiny"]),
        (Speed(1400, 3000, 4000), ["speech.model tiny", "prose.reader false"]),
        (Speed(150, 200, 430), ["speech.model tiny", "prose.reader false"]),
    ],
)
def test_a_slow_or_small_board_is_told_what_to_turn_down(speed, changes):
    assert speed.changes_to(Settings()) == [f"`guidepost config set {c}`" for c in changes]
    assert speed.changes_to(settings_from(dict(change.split() for change in changes))) == []


@pytest.mark.parametrize("name", ["assets/built/default-site.sqlite", "home/site.sqlite"])
def test_one_wrong_letter_deep_in_a_database_is_found_and_set_up_mends_it(paths, tmp_path, name):
    copy = Paths(tmp_path / "home", tmp_path / "assets")
    shutil.copytree(paths.assets, copy.assets, copy_function=os.symlink)
    copy.default_site_database.unlink()
    shutil.copy(paths.default_site_database, copy.default_site_database)
    set_up(copy, False, print)
    file = tmp_path / name
    file.write_bytes(file.read_bytes().replace(b"10:00-18:00", b"10:00-19:00", 1))
    verdict = examine(Part.FILES, copy, None)
    assert (verdict.result, verdict.figures["files"]) == (Result.FAILED, [str(file)])
    assert "guidepost setup" in verdict.remedy
    set_up(copy, True, print)
    assert examine(Part.FILES, copy, None).result is not Result.FAILED


@pytest.mark.parametrize("part", [Part.FILES, Part.QUESTION])
def test_a_kiosk_that_was_never_set_up_is_told_to(tmp_path, part):
    verdict = examine(part, Paths(tmp_path / "home", tmp_path / "assets"), None)
    assert verdict.result is Result.FAILED
    assert "guidepost setup" in verdict.found + verdict.remedy


@pytest.mark.parametrize(
    ("gain", "result", "remedy"),
    [
        (0, Result.FAILED, "Unmute"),
        (0.005, Result.WARNING, "raise"),
        (0.3, Result.OK, ""),
        (3, Result.WARNING, "Lower"),
    ],
)
def test_the_microphones_level_is_judged(gain, result, remedy):
    verdict = judge_level(level_of(np.clip(gain * TONE, -1, 1)))
    assert verdict.result is result
    assert remedy in verdict.remedy


def test_a_real_microphone_is_measured_and_its_loss_is_a_failure(new_home, virtual_microphone):
    player = virtual_microphone.play(np.tile(0.5 * TONE, 5))
    verdict = examine(Part.MICROPHONE, new_home, None)
    player.kill()
    player.wait()
    assert (verdict.result, verdict.figures["peak_db"]) == (Result.OK, pytest.approx(-6, abs=1))
    virtual_microphone.unplug()
    assert examine(Part.MICROPHONE, new_home, None).result is Result.FAILED


def test_without_pyaudio_the_remedy_is_to_install_it_and_not_to_check_the_cable(
    new_home, monkeypatch
):
    monkeypatch.setitem(sys.modules, "pyaudio", None)
    verdict = examine(Part.MICROPHONE, new_home, None)
    assert (verdict.result, "portaudio19-dev" in verdict.remedy) == (Result.FAILED, True)


def test_a_button_that_is_held_down_is_a_failure(new_home, monkeypatch):
    pins = MockFactory()
    monkeypatch.setattr(button, "header_pins", lambda: pins)
    for module in (button, devices):
        monkeypatch.setattr(module, "header_chip", lambda: 0)
    assert examine(Part.BUTTON, new_home, None).result is Result.OK
    monkeypatch.setattr(type(pins.pin(17)), "_get_state", lambda pin: False)
    assert "held down" in examine(Part.BUTTON, new_home, None).found


@pytest.mark.parametrize(
    ("part", "key", "value"),
    [
        (Part.DISPLAY, "display.kind", "framebuffer"),
        (Part.LIGHT, "light.pin", "27"),
        (Part.SPEAKER, "speaker.name", "no such speaker"),
    ],
)
def test_a_part_that_is_named_but_missing_fails_with_a_remedy(new_home, part, key, value):
    save_setting(new_home, "display.framebuffer", "31")
    save_setting(new_home, key, value)
    verdict = examine(part, new_home, None)
    assert verdict.result is Result.FAILED
    assert key in verdict.remedy


def test_a_running_kiosk_is_asked_about_the_hardware_that_it_holds(new_home):
    kiosk = RunningKiosk("idle", {"display": "It is dark."}, False, lambda: level_of(0.3 * TONE))
    assert examine(Part.MICROPHONE, new_home, kiosk).figures["peak_db"] == -10
    assert examine(Part.DISPLAY, new_home, kiosk).found == "It is dark."
    assert examine(Part.SPEAKER, new_home, kiosk).result is Result.ABSENT
    assert examine(Part.SERVICE, new_home, kiosk).result is Result.OK
    for ill in (replace(kiosk, state="hung"), replace(kiosk, faults={"answering": "It broke."})):
        assert examine(Part.SERVICE, new_home, ill).result is Result.FAILED


@pytest.mark.parametrize(
    ("file", "text", "part", "result"),
    [
        ("sys/class/hwmon/hwmon1/in0_lcrit_alarm", "1\n", Part.POWER, Result.FAILED),
        ("sys/class/thermal/thermal_zone0/temp", "83000\n", Part.POWER, Result.WARNING),
        ("sys/class/thermal/thermal_zone0/temp", "51000\n", Part.POWER, Result.OK),
        ("proc/device-tree/model", "Raspberry Pi 4 Model B", Part.CLOCK, Result.WARNING),
    ],
)
def test_a_pis_supply_heat_and_clock_are_judged(new_home, tmp_path, file, text, part, result):
    (tmp_path / file).parent.mkdir(parents=True)
    (tmp_path / file).write_text(text)
    assert examine(part, new_home, None, tmp_path).result is result


@pytest.mark.parametrize(("kind", "lost"), [("overlay", True), ("ext4", False)])
def test_a_home_that_a_read_only_root_would_lose_is_pointed_out(new_home, tmp_path, kind, lost):
    (tmp_path / "proc").mkdir()
    (tmp_path / "proc/cmdline").write_text("overlayroot=tmpfs rootwait")
    (tmp_path / "proc/mounts").write_text(f"root / overlay rw 0 0\ndata {tmp_path} {kind} rw 0 0")
    assert ("lost at each boot" in examine(Part.DISK, new_home, None, tmp_path).found) == lost
