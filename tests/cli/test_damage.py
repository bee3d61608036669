"""Damage that leaves a file's header whole, so that it opens and fails later."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile

from firmware_app.messages import SAMPLE_RATE
from firmware_app.upkeep.diagnosis import cause_of


@pytest.fixture
def damaged(paths, say, tmp_path):
    shutil.copytree(paths.assets, tmp_path / "assets", copy_function=os.symlink)
    file = tmp_path / "assets/built/speech/base/padding-keys.npy"
    keys = np.load(file)
    file.unlink()
    np.save(file, keys[..., :1])
    soundfile.write(tmp_path / "q.wav", say("What is the capital of France?"), SAMPLE_RATE)
    return file


def run(folder, arguments, stdin=""):
    env = os.environ | {"GUIDEPOST_HOME": folder / "home", "GUIDEPOST_ASSETS": folder / "assets"}
    command = [Path(sys.executable).with_name("guidepost"), *arguments.split()]
    return subprocess.run(command, input=stdin, env=env, cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize("arguments", ["ask --audio q.wav", "run --replay q.wav"])
def test_a_failure_is_traced_to_the_damaged_file(damaged, tmp_path, arguments):
    result = run(tmp_path, arguments)
    assert result.returncode == 1
    assert result.stderr.endswith(f"{damaged} is damaged. Run `guidepost setup` to mend it.\n")
    assert "Traceback" not in result.stderr


def test_a_batch_goes_on_past_any_failure(damaged, tmp_path):
    result = run(tmp_path, "ask --batch", '{"audio": "q.wav"}\n{"text": "capital of Peru"}')
    failed, answered = map(json.loads, result.stdout.splitlines())
    assert str(damaged) in failed["error"]
    assert answered["answer"] == "Lima"


def test_no_file_is_blamed_when_all_are_whole(paths):
    assert cause_of(IndexError(), paths) is None
