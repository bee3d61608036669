"""Help, and completion in a real bash."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from firmware_app.cli.main import app

LAUNCH = [sys.executable, "-m", "firmware_app.cli.launch"]


def test_help_loads_no_heavy_library():
    code = "import sys, firmware_app.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "onnxruntime", "pydantic", "rich", "PIL"} & set(loaded)


@pytest.mark.parametrize("group", ["", "kb", "config", "clock"])
def test_no_summary_of_a_command_is_cut_short(group):
    _usage, *rest = CliRunner().invoke(app, [*group.split(), "--help"]).output.splitlines()
    assert len(rest) > 5
    assert not [line for line in rest if line.endswith("...")]


@pytest.mark.parametrize(
    ("arguments", "variables", "printed"),
    [
        (["kb", "add", "--help"], {}, "Example: guidepost kb add"),
        (["--version"], {}, "guidepost "),
        (
            [],
            {"_GUIDEPOST_COMPLETE": "complete_bash", "COMP_WORDS": "g de", "COMP_CWORD": "1"},
            "demo",
        ),
    ],
)
def test_help_and_completion_start_no_set_up(tmp_path, arguments, variables, printed):
    (tmp_path / "file").touch()  # so that a set-up would fail at once
    env = os.environ | variables | {"GUIDEPOST_ASSETS": tmp_path / "file/assets"}
    assert printed in subprocess.check_output([*LAUNCH, *arguments], env=env, text=True)


def test_bash_completes_commands_options_and_settings_once_completion_is_installed(tmp_path):
    script = """
        guidepost --install-completion >/dev/null
        source ~/.bashrc
        tab() {
            COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
            _guidepost_completion "$1"
            echo "${COMPREPLY[@]}"
        }
        tab guidepost kb un
        tab guidepost ask --ba
        tab guidepost config set site.lo
        tab guidepost doctor mic
    """
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    env = os.environ | {"HOME": tmp_path, "PATH": path}
    offered = subprocess.check_output(["bash", "-ec", script], env=env, text=True)
    assert offered.splitlines() == ["undo", "--batch", "site.location", "microphone"]
