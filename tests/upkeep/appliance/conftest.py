import stat
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from firmware_app.messages import GuidepostError
from firmware_app.upkeep.appliance.system import System


@dataclass(frozen=True)
class Rehearsal(System):
    """Real folders under `root`. bench/deploy/appliance.sh has real accounts and systemd."""

    done: list = field(default_factory=list)
    failing: set = field(default_factory=set)

    def add_account(self, operator):
        self.home.mkdir(parents=True, exist_ok=True)

    def remove_account(self):
        self._do("remove account")

    def run_as_service(self, paths, *command):
        for file in (Path(each) for each in command if str(each).endswith(".zip")):
            assert file.stat().st_mode & stat.S_IROTH, "the service's user could not read it"
        where = "home" if paths.home == self.home else "trial"
        self._do(f"{command[1]} in {where} with {paths.assets.name}")

    def start(self):
        self._do(f"start {self.current.readlink()}")

    def systemctl(self, *arguments):
        self._do(" ".join(arguments))

    def _do(self, action):
        self.done.append(action)
        if action in self.failing:
            raise GuidepostError(f"{action} failed.")


@pytest.fixture
def system(tmp_path):
    return Rehearsal(tmp_path / "root")
