"""build.sh up to the point where it needs Python, for a user who is not root."""

import os
import pty
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def build(tmp_path):
    """On a system that has none of the packages. Returns the result, and what sudo was asked."""
    for name in ("build.sh", "pyproject.toml", "requirements.txt"):
        shutil.copy(ROOT / name, tmp_path)
    asked = tmp_path / "asked"

    def run(sudo_status, stderr):
        for name, body in {
            "apt-get": "exit 1",
            "dpkg-query": "exit 1",
            "sudo": f'echo "$*" >>{asked}; exit {sudo_status}',
        }.items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
            (tmp_path / name).chmod(0o755)
        path = f"{tmp_path}:{os.environ['PATH']}"
        env = os.environ | {"PATH": path, "EUID": "1000", "PYTHON": "false"}
        result = subprocess.run([tmp_path / "build.sh"], env=env, stderr=stderr, text=True)
        return result, asked.read_text().splitlines()

    return run


def test_at_a_terminal_sudo_may_ask_for_the_password(build):
    keyboard, terminal = pty.openpty()
    with os.fdopen(keyboard), os.fdopen(terminal):
        _, asked = build(sudo_status=0, stderr=terminal)
    assert "portaudio19-dev" in asked[-1]
    assert not [line for line in asked if line.startswith("-n")]


def test_with_no_terminal_and_no_root_it_names_the_packages_and_goes_on(build):
    result, asked = build(sudo_status=1, stderr=subprocess.PIPE)
    assert asked == ["-n true"]
    packages, going_on, *_, python = result.stderr.splitlines()
    assert "portaudio19-dev" in packages
    assert "going on without" in going_on
    assert (result.returncode, "needs Python 3.11" in python) == (1, True)
