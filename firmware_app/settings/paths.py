"""Where files live."""

import os
from dataclasses import dataclass
from pathlib import Path

PACKAGE_DIR = Path(__file__).resolve().parent.parent
# A wheel carries the data folders inside the package; a checkout has them beside it.
_DATA_ROOT = PACKAGE_DIR if (PACKAGE_DIR / "kb").is_dir() else PACKAGE_DIR.parent

KB_DIR = _DATA_ROOT / "kb"
MODELS_DIR = _DATA_ROOT / "models"
SYSTEMD_DIR = _DATA_ROOT / "systemd"
ENGLISH_DIR = MODELS_DIR / "en"

SYSTEM_FILE = Path("/etc/guidepost")
"""NAME=value lines, so that the service and every SSH user see one kiosk."""


@dataclass(frozen=True)
class Paths:
    home: Path  # what the operator owns
    assets: Path  # what set-up makes

    @classmethod
    def resolve(cls, system_file: Path = SYSTEM_FILE) -> "Paths":
        """Each from the environment, else from `system_file`, else under the XDG data folder."""
        lines = system_file.read_text().splitlines() if system_file.is_file() else []
        system = {name: value for name, _, value in (line.partition("=") for line in lines)}
        data = Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share") / "guidepost"

        def folder(name: str) -> Path:
            variable = f"GUIDEPOST_{name.upper()}"
            chosen = os.environ.get(variable) or system.get(variable) or data / name
            return Path(chosen).expanduser().absolute()

        return cls(folder("home"), folder("assets"))

    @property
    def variables(self) -> dict[str, str]:
        """The environment in which another process resolves the same paths."""
        return {"GUIDEPOST_HOME": str(self.home), "GUIDEPOST_ASSETS": str(self.assets)}

    @property
    def downloads(self) -> Path:
        """The manifest's files, a folder for each entry."""
        return self.assets / "downloads"

    @property
    def built(self) -> Path:
        """What set-up makes from the downloads."""
        return self.assets / "built"

    @property
    def ledger_file(self) -> Path:
        return self.assets / "ledger.json"

    @property
    def installed_version(self) -> Path:
        """Of the only code that may rebuild these assets, if they are a service's."""
        return self.assets / "installed-version"

    @property
    def world_database(self) -> Path:
        return self.built / "world.sqlite"

    @property
    def default_site_database(self) -> Path:
        """Set-up builds this once, so that each new home only copies it."""
        return self.built / "default-site.sqlite"

    @property
    def site_database(self) -> Path:
        return self.home / "site.sqlite"

    @property
    def settings_file(self) -> Path:
        return self.home / "settings.toml"
