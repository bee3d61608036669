import os
import time

import pytest

from firmware_app.hardware.clock import clock_trusted
from firmware_app.settings.config import ClockSettings


def put(path, text=""):
    path.parent.mkdir(parents=True)
    path.write_text(text)


@pytest.fixture
def pi(tmp_path):
    put(tmp_path / "proc/device-tree/model", "Raspberry Pi 5 Model B Rev 1.0\0")
    return tmp_path


def test_a_machine_that_is_no_pi_is_trusted(tmp_path):
    assert clock_trusted(ClockSettings(), tmp_path, tmp_path)


def test_a_pi_is_trusted_only_once_synchronised(pi):
    assert not clock_trusted(ClockSettings(), pi, pi)
    put(pi / "run/systemd/timesync/synchronized")
    assert clock_trusted(ClockSettings(), pi, pi)


def test_a_battery_clock_is_trusted_unless_it_has_gone_backwards(pi):
    assert clock_trusted(ClockSettings(battery=True), pi, pi)
    os.utime(pi, (time.time() + 3600,) * 2)
    assert not clock_trusted(ClockSettings(battery=True), pi, pi)
