"""Where files live."""

import os
from dataclasses import dataclass
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the data folders inside the package; a checkout has them beside it.
_DATA_ROOT = _PACKAGE if (_PACKAGE / "kb").is_dir() else _PACKAGE.parent

KB_DIR = _DATA_ROOT / "kb"
MODELS_DIR = _DATA_ROOT / "models"
ENGLISH_DIR = MODELS_DIR / "en"


@dataclass(frozen=True)
class Paths:
    home: Path  # what the operator owns
    assets: Path  # what set-up makes

    @classmethod
    def resolve(cls) -> "Paths":
        return cls(Path(os.environ["GUIDEPOST_HOME"]), Path(os.environ["GUIDEPOST_ASSETS"]))

    @property
    def downloads(self) -> Path:
        """The manifest's files, a folder for each entry."""
        return self.assets / "downloads"

    @property
    def built(self) -> Path:
        """What set-up makes from the downloads."""
        return self.assets / "built"

    @property
    def world_database(self) -> Path:
        return self.built / "world.sqlite"

    @property
    def site_database(self) -> Path:
        return self.home / "site.sqlite"
