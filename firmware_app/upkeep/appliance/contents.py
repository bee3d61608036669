"""The files that make up a kiosk: this code, the packages it runs with, and the assets."""

import importlib.metadata
import importlib.util
from collections.abc import Iterator
from pathlib import Path

from packaging.requirements import Requirement

from firmware_app.messages import GuidepostError
from firmware_app.settings.paths import KB_DIR, MODELS_DIR, PACKAGE_DIR, SYSTEMD_DIR, Paths
from firmware_app.upkeep.ledger import Ledger, files_in

Files = dict[Path, Path]  # where each goes, and where it now is

PYAUDIO_REMEDY = (
    "Run `sudo apt-get install python3-dev gcc portaudio19-dev`, "
    "and then `./build.sh` in a checkout, or else `pip install pyaudio`."
)
_PROJECT = "guidepost"
_METADATA = ("METADATA", "RECORD")  # so that the copy can be copied in its turn
_DRIVERS = ("microphone", "pi")  # extras that are compiled where they are installed


def package_files() -> Files:
    """As in site-packages after installing the wheel. Tools for development are left out."""
    if not importlib.util.find_spec("pyaudio"):
        raise GuidepostError(f"Without PyAudio the kiosk could not hear. {PYAUDIO_REMEDY}")
    files: Files = {}
    for distribution in _needed():
        for name in distribution.files or ():
            file = Path(str(name.locate()))
            is_ours = distribution.name == _PROJECT and name.name not in _METADATA
            if not is_ours and name.parts[0] != ".." and file.is_file():
                files[Path(name)] = file
    package = Path(PACKAGE_DIR.name)
    data = {package / folder.name: folder for folder in (KB_DIR, MODELS_DIR, SYSTEMD_DIR)}
    for place, folder in ({package: PACKAGE_DIR} | data).items():
        files |= {place / f.relative_to(folder): f for f in files_in(folder) if f.suffix != ".pyc"}
    compiled = {_compiled(place): _compiled(f) for place, f in files.items() if f.suffix == ".py"}
    return files | {place: file for place, file in compiled.items() if file.exists()}


def asset_files(paths: Paths) -> Files:
    """What set-up has recorded, and any speech models that an operator has named."""
    recorded = [paths.ledger_file, *(paths.assets / name for name in Ledger.read(paths).files)]
    present = [file for file in recorded if file.is_file()]
    return {file.relative_to(paths.assets): file for file in present} | operators_models(paths)


def operators_models(paths: Paths) -> Files:
    return {file.relative_to(paths.assets): file for file in paths.downloads.glob("*--*/*")}


def _needed() -> Iterator[importlib.metadata.Distribution]:
    waiting, seen = [Requirement(f"{_PROJECT}[{','.join(_DRIVERS)}]")], set()
    while waiting:
        wanted = waiting.pop()
        if wanted in seen:
            continue
        seen.add(wanted)
        try:
            yield (distribution := importlib.metadata.distribution(wanted.name))
        except importlib.metadata.PackageNotFoundError:
            continue  # a driver for other hardware; the self-test finds any other gap
        extras = [{"extra": extra} for extra in ("", *wanted.extras)]
        requirements = map(Requirement, distribution.requires or ())
        waiting += (r for r in requirements if not r.marker or any(map(r.marker.evaluate, extras)))


def _compiled(source: Path) -> Path:
    return Path(importlib.util.cache_from_source(str(source)))
