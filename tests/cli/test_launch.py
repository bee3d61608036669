import os
import subprocess
import sys

from firmware_app.upkeep.ledger import Ledger


def test_set_up_talks_on_stderr_only_when_needed_and_leaves_stdin_to_the_command(new_home):
    assert Ledger.read(new_home).assets_ready(new_home), "Run ./build.sh first."
    env = os.environ | new_home.variables
    command = [sys.executable, "-m", "firmware_app.cli.launch", "ask"]
    first, second = (
        subprocess.run(command, input="capital of Peru", env=env, capture_output=True, text=True)
        for _ in range(2)
    )
    assert first.stdout == second.stdout
    assert first.stdout.startswith("Lima")
    assert "Building the site database" in first.stderr
    assert not second.stderr
