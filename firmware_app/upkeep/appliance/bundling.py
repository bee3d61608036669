"""One file that installs this kiosk with no network: a shell script, followed by an archive."""

import hashlib
import platform
import sys
import tarfile
from collections.abc import Callable
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from firmware_app.messages import DamagedAssetError, GuidepostError
from firmware_app.settings.files import replacing
from firmware_app.settings.paths import SYSTEMD_DIR, Paths
from firmware_app.upkeep.appliance.contents import Files, asset_files, package_files
from firmware_app.upkeep.appliance.installing import require_the_systems_python
from firmware_app.upkeep.appliance.system import run
from firmware_app.upkeep.diagnosis import damaged_files
from firmware_app.upkeep.ledger import Ledger

_LIBRARIES = ("libportaudio2", "liblgpio1")  # what the compiled drivers link to
_FIRST_LINES = "#!/bin/sh\nsha256={}\n"  # the digest is of all that follows them


class _Script(Template):
    delimiter = "@@"


def bundle(paths: Paths, file: Path, tell: Callable[[str], None]) -> str:
    """Returns the kind of machine that it is for."""
    require_the_systems_python()
    if file.is_dir():
        raise GuidepostError(f"{file} is a folder. Name the file to write.")
    if not Ledger.read(paths).assets_ready(paths):
        raise GuidepostError("The models are missing or out of date. Run `guidepost setup` first.")
    for damaged in damaged_files(paths):
        raise DamagedAssetError(damaged)
    parts = {"packages": package_files(), "assets": asset_files(paths)}
    with TemporaryDirectory() as folder:
        tell("Fetching the system's libraries")
        parts["debs"] = _fetch_libraries(Path(folder))
        tell(f"Writing {file}")
        files = {part / place: f for part, each in parts.items() for place, f in each.items()}
        write_bundle(file, files, this_machine())
    return this_machine()


def this_machine() -> str:
    """In the words of the bundle's script, which compares them with its own."""
    release = platform.freedesktop_os_release().get("VERSION_CODENAME", "")
    architecture = run("dpkg", "--print-architecture")
    return "{} {}, Python {}.{}".format(release, architecture, *sys.version_info)


def write_bundle(file: Path, files: Files, machine: str) -> None:
    template = (SYSTEMD_DIR / "bundle.sh").read_text()
    lines = _FIRST_LINES.count("\n") + template.count("\n")
    script = _Script(template).substitute(machine=machine, archive_line=lines + 1)
    start = len(_FIRST_LINES.format(hashlib.sha256().hexdigest()))
    with replacing(file) as draft, draft.open("w+b") as stream:
        stream.seek(start)
        stream.write(script.encode())
        # Most of it is weights, which no effort would shrink.
        with tarfile.open(fileobj=stream, mode="w:gz", compresslevel=1, dereference=True) as tar:
            for place, source in files.items():
                tar.add(source, str(place))
        stream.seek(start)
        sha256 = hashlib.file_digest(stream, "sha256").hexdigest()
        stream.seek(0)
        stream.write(_FIRST_LINES.format(sha256).encode())
        draft.chmod(draft.stat().st_mode | 0o111)


def _fetch_libraries(folder: Path) -> Files:
    """With all that they depend on, since there is no knowing what the other machine has."""
    query = ("dpkg-query", "--show", "--showformat=${db:Status-Status}")
    installed = [name for name in _LIBRARIES if run(*query, name, check=False) == "installed"]
    (folder / "partial").mkdir()
    settings = ("Dir::State::status=/dev/null", f"Dir::Cache={folder}", "Dir::Cache::archives=.")
    options = [f"-o{setting}" for setting in (*settings, "Debug::NoLocking=true")]
    try:
        run("apt-get", *options, "-y", "--no-install-recommends", "-d", "install", *installed)
    except GuidepostError as error:
        raise GuidepostError(
            f"Could not fetch {' and '.join(installed)} for the bundle. "
            "Check the network, run `sudo apt-get update`, and try again."
        ) from error
    return {Path(deb.name): deb for deb in folder.glob("*.deb")}
