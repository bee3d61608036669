"""What set-up made, and from what. Every `./build.sh` reads this, so it imports little."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path

from firmware_app.settings.files import replacing
from firmware_app.settings.paths import KB_DIR, MODELS_DIR, PACKAGE_DIR, Paths


@dataclass
class Ledger:
    version: str = ""  # of all code and data, when set-up last finished
    inputs: dict[str, str] = field(default_factory=dict)  # each step's, as a fingerprint
    outputs: dict[str, dict[str, str]] = field(default_factory=dict)  # each step's, with digests
    refused: dict[str, str] = field(default_factory=dict)  # optional steps, and what the hub said

    @classmethod
    def read(cls, paths: Paths) -> "Ledger":
        try:
            return cls(**json.loads(paths.ledger_file.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return cls()  # set-up will check everything, and write it afresh

    def write(self, paths: Paths) -> None:
        with replacing(paths.ledger_file) as draft:
            draft.write_text(json.dumps(asdict(self), indent=1))

    def assets_ready(self, paths: Paths) -> bool:
        """Nothing is missing or out of date. Finding damage would mean reading every byte."""
        return self.version == version() and all((paths.assets / n).exists() for n in self.files)

    def forget_refusals(self) -> None:
        """So that the hub is asked again."""
        self.inputs = {name: each for name, each in self.inputs.items() if name not in self.refused}

    @property
    def files(self) -> dict[str, str]:
        """Each by its place under the assets, with its digest."""
        return {name: sha for files in self.outputs.values() for name, sha in files.items()}


def site_ready(paths: Paths) -> bool:
    """The default town is built by the same code as any site, so it dates the last change."""
    site, default = paths.site_database, paths.default_site_database
    return site.exists() and site.stat().st_mtime >= default.stat().st_mtime


def version() -> str:
    """Part by part, since a wheel and a checkout lay the parts out differently."""
    parts = (PACKAGE_DIR.rglob("*.py"), files_in(KB_DIR), files_in(MODELS_DIR))
    return fingerprint([], *map(fingerprint, parts))


def fingerprint(files: Iterable[Path], *texts: str) -> str:
    """Of names and contents alone, so that a copy of the checkout has the same one."""
    total = hashlib.sha256("\0".join(texts).encode())
    for file in sorted(files):
        total.update(file.name.encode() + b"\0" + file.read_bytes())
    return total.hexdigest()


def files_in(path: Path) -> list[Path]:
    return [path] if path.is_file() else [file for file in path.rglob("*") if file.is_file()]
