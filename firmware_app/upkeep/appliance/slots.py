"""Two places for a kiosk's code and assets. One is in use while the other is filled and tested."""

import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from firmware_app.settings.paths import Paths
from firmware_app.upkeep.appliance.contents import Files
from firmware_app.upkeep.appliance.system import SYSTEM_PYTHON, System, run
from firmware_app.upkeep.ledger import version

_NAMES = ("a", "b")
_ONLY_FOR_SET_UP = "site-packages/(huggingface_hub|onnx|pip|pygments|setuptools)/"
_COMMAND = """#!{python} -I
from firmware_app.cli.main import main

main()
"""


@dataclass(frozen=True)
class Slot:
    system: System
    name: str

    @classmethod
    def both(cls, system: System) -> list["Slot"]:
        return [cls(system, name) for name in _NAMES]

    @property
    def code(self) -> Path:
        """A virtual environment on the system's Python."""
        return self.system.code / self.name

    @property
    def paths(self) -> Paths:
        return Paths(self.system.home, self.system.data / f"assets-{self.name}")

    @property
    def command(self) -> Path:
        return self.code / "bin/guidepost"

    @property
    def packages(self) -> Path:
        return self.code / "lib/python{}.{}/site-packages".format(*sys.version_info)

    @property
    def in_use(self) -> bool:
        return self.system.current.resolve() == self.code.resolve()

    def fill(self, packages: Files, assets: Files) -> None:
        self.empty()
        run(SYSTEM_PYTHON, "-Im", "venv", "--without-pip", self.code)
        _copy(packages, self.packages)
        python = self.code / "bin/python"
        self.command.write_text(_COMMAND.format(python=python))
        self.command.chmod(0o755)
        # Nobody who runs the code may write here, so it cannot be compiled on first use.
        run(
            python,
            "-Im",
            "compileall",
            "-qq",
            "-j0",
            "-x",
            _ONLY_FOR_SET_UP,
            self.packages,
            check=False,
        )
        self.paths.assets.mkdir()
        _copy(assets, self.paths.assets)
        self.paths.installed_version.write_text(version())
        (self.code / "assets").symlink_to(self.paths.assets)

    def use(self) -> None:
        """One rename switches the code and the assets together."""
        link = self.system.current.with_name(".next")
        link.unlink(missing_ok=True)
        link.symlink_to(self.name)
        os.sync()  # so that a power cut cannot leave the link without its files
        link.replace(self.system.current)

    def empty(self) -> None:
        for folder in (self.code, self.paths.assets):
            if folder.exists():
                shutil.rmtree(folder)


def _copy(files: Files, folder: Path) -> None:
    """Permissions come from the folder. Times are kept, since they tie bytecode to its source."""
    for place, file in files.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, folder / place)
        modified = file.stat().st_mtime_ns
        os.utime(folder / place, ns=(modified, modified))
