"""Small programs stand in for a sound library that misbehaves."""

import signal
import sys
from contextlib import closing

import pytest

from firmware_app.hardware.audio.process import AudioProcess


@pytest.fixture
def child(tmp_path, monkeypatch):
    def running(program, **options):
        script = tmp_path / "python"
        script.write_text(f"#!{sys.executable}\nimport os\n{program}\n")
        script.chmod(0o755)
        monkeypatch.setattr("sys.executable", str(script))
        return closing(AudioProcess("playback", "", **options))

    return running


def test_one_that_spins_and_floods_its_errors_is_killed(child, until, monkeypatch):
    monkeypatch.setattr("firmware_app.hardware.audio.process._START_S", 0.3)
    with child("while True: os.write(2, b'poll failed\\n')") as flooding:
        flooding.read()
        process = flooding._process
        until(lambda: flooding.fault, flooding.read)
        until(lambda: process.poll() == -signal.SIGKILL)
        assert process.stdout.closed
        assert flooding.fault == "no audio flows"


def test_one_that_aborts_leaves_its_last_words_as_the_cause(child, until):
    with child("os.write(2, b'noise\\nbad config\\n'); os._exit(134)") as aborting:
        until(lambda: aborting.fault, aborting.read)
        assert aborting.fault == "bad config"


def test_an_optional_part_is_at_fault_only_once_it_has_worked(child, until, tmp_path, monkeypatch):
    monkeypatch.setattr("firmware_app.hardware.audio.process._LOOK_AGAIN_S", 0)
    tried, faults = tmp_path / "tried", set()
    program = f"if os.path.exists('{tried}'): os.write(1, b'x')\nopen('{tried}', 'w')"
    with child(program, optional=True) as speaker:
        until(lambda: speaker.flowing, lambda: (speaker.read(), faults.add(speaker.fault)))
        assert faults == {""}
        until(lambda: speaker.fault, speaker.read)
