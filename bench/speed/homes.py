"""Fresh homes, so that no setting of the operator's touches a figure."""

import os
import subprocess
import sys
from pathlib import Path

GUIDEPOST = Path(sys.executable).with_name("guidepost")
SMALL = {"speech.model": "tiny", "prose.reader": "false", "speaker.sound": "chime"}


class Home:
    def __init__(self, folder: Path, settings: dict[str, str]) -> None:
        self.environment = os.environ | {"GUIDEPOST_HOME": str(folder), "OMP_NUM_THREADS": "1"}
        for key, value in settings.items():
            self.run("config", "set", key, value)
        self.run("kb", "list")  # builds the site's database

    def run(self, *arguments: object) -> str:
        command = [GUIDEPOST, *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True).stdout
