import os
import time
from datetime import UTC, datetime, timedelta

import pytest

from firmware_app.hardware import clock
from firmware_app.hardware.clock import SETTLED_S, Clock
from firmware_app.settings.config import ClockSettings

NOON = datetime(2031, 6, 1, 12, tzinfo=UTC)
BOOT_ID = "proc/sys/kernel/random/boot_id"


def put(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.fixture
def pi(tmp_path):
    put(tmp_path / "proc/device-tree/model", "Raspberry Pi 5 Model B Rev 1.0\0")
    put(tmp_path / BOOT_ID, "first")
    put(tmp_path / "home/site.sqlite")
    return tmp_path


@pytest.fixture
def clocks(monkeypatch):
    """The system's time and the uptime, to be moved by the test."""
    now = {"system": time.time(), "up": 1000.0}
    monkeypatch.setattr(clock.time, "time", lambda: now["system"])
    monkeypatch.setattr(clock, "_uptime", lambda: now["up"])
    return now


def clock_of(root, battery=False):
    return Clock(ClockSettings(battery), root / "home", root)


def test_a_machine_that_is_no_pi_is_trusted(tmp_path):
    assert clock_of(tmp_path).read().trusted


def test_a_pi_is_trusted_once_synchronised(pi):
    assert not clock_of(pi).read().trusted
    put(pi / "run/systemd/timesync/synchronized")
    assert clock_of(pi).read().trusted


def test_the_operators_time_runs_on_through_a_jump_and_lasts_until_the_next_boot(pi, clocks):
    running = clock_of(pi)
    clock_of(pi).set(NOON)
    clocks["up"] += 60
    clocks["system"] -= 86_400
    read = running.read()
    assert (read.now, read.trusted, read.jumped_s) == (NOON + timedelta(minutes=1), True, 0)
    put(pi / BOOT_ID, "second")
    assert not clock_of(pi).read().trusted


def test_a_torn_record_of_the_time_is_no_evidence(pi):
    put(pi / "home/clock.json", '{"first": ')
    assert not clock_of(pi).read().trusted


def test_a_battery_clock_is_trusted_unless_it_has_gone_backwards(pi):
    assert clock_of(pi, battery=True).read().trusted
    os.utime(pi / "home/site.sqlite", (time.time() + 3600,) * 2)
    put(pi / "home/written-at-the-wrong-time")
    assert not clock_of(pi, battery=True).read().trusted


def test_a_flat_battery_is_seen_though_the_system_restored_a_plausible_time(pi):
    put(pi / "sys/class/rtc/rtc0/since_epoch", "42\n")
    assert not clock_of(pi, battery=True).read().trusted


def test_a_jump_is_doubted_until_the_clock_has_run_steadily(tmp_path, clocks):
    running = clock_of(tmp_path)
    clocks["system"] += 7200
    assert (running.read().trusted, round(running.read().jumped_s)) == (False, 7200)
    clocks["system"] += SETTLED_S
    clocks["up"] += SETTLED_S
    assert running.read().trusted


def test_a_jump_made_by_the_network_is_no_fault(pi, clocks):
    running = clock_of(pi)
    clocks["system"] += 7200
    put(pi / "run/systemd/timesync/synchronized")
    assert (running.read().trusted, running.read().jumped_s) == (True, 0)
