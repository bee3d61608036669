"""`guidepost install`, `uninstall` and `bundle`."""

import os
import shutil
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from firmware_app.cli.output import JsonFlag, print_json, tell
from firmware_app.messages import GuidepostError
from firmware_app.settings.paths import Paths

_LOCATION = "site.location"


def install(
    location: Annotated[
        str | None, typer.Option(metavar="LAT,LON", help="Where the kiosk stands.")
    ] = None,
) -> None:
    """Install this version as a service, or upgrade to it. It is tested before it is used.

    Example: guidepost install --location 43.7396,7.4250
    """
    from firmware_app.settings.config import parse_setting
    from firmware_app.upkeep.appliance import installing
    from firmware_app.upkeep.appliance.system import System

    if location is not None:
        parse_setting(_LOCATION, location)
    _become_root()
    system, source = System(), Paths.resolve()
    home = installing.starting_home(system, source)
    unplaced = not location and not _has_location(Paths(home, source.assets))
    if unplaced and sys.stdin.isatty():
        location = _ask_location()
    installing.install(system, source, location, os.environ.get("SUDO_USER"), tell)
    tell("Installed. Log in again to join the guidepost group, then run `guidepost doctor`.")
    if unplaced and not location:
        tell(f"It stands in Helsinki until you run: guidepost config set {_LOCATION} LAT,LON")


def uninstall(
    purge: Annotated[
        bool, typer.Option("--purge", help="Also delete the settings, sources, log and account.")
    ] = False,
) -> None:
    """Remove the service, its code and its models, and restore the boot settings.

    Example: guidepost uninstall
    """
    from firmware_app.upkeep.appliance import installing
    from firmware_app.upkeep.appliance.system import System

    _become_root()
    system = System()
    installing.uninstall(system, purge)
    kept = f" The settings, sources and log are kept in {system.home}."
    tell("Removed." + (kept if system.home.exists() else ""))


def bundle(
    file: Annotated[Path, typer.Argument(help="The file to write.")] = Path("guidepost.run"),
    as_json: JsonFlag = False,
) -> None:
    """Make one file that installs or updates a kiosk with no network, on a machine like this.

    Example: guidepost bundle kiosk.run
    """
    from firmware_app.neural.manifest import digest
    from firmware_app.upkeep.appliance import bundling

    machine = bundling.bundle(Paths.resolve(), file, tell)
    size = file.stat().st_size
    if as_json:
        print_json({"bundle": str(file), "for": machine, "bytes": size, "sha256": digest(file)})
    else:
        print(f"Saved {file} ({size / 1e6:.0f} MB) for {machine}. There, run: sudo sh {file.name}")


def _become_root() -> None:
    """Root still sees the caller's home and assets, and their proxy or mirror."""
    if os.geteuid():
        if not shutil.which("sudo"):
            raise GuidepostError("This needs root, and there is no sudo. Run it as root.")
        os.environ |= Paths.resolve().variables
        again = [sys.executable, "-BPm", "firmware_app.cli.launch", *sys.argv[1:]]
        os.execvp("sudo", ["sudo", "--preserve-env", *again])
    os.umask(0o022)
    os.environ["PATH"] = "/usr/sbin:/usr/bin:/sbin:/bin"
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # a dropped SSH session must not stop it halfway
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))


def _has_location(paths: Paths) -> bool:
    from firmware_app.settings.config import SiteSettings, load_settings

    return load_settings(paths).site.location != SiteSettings().location


def _ask_location() -> str | None:
    from firmware_app.settings.config import parse_setting

    question = "Where does the kiosk stand? LAT,LON, or Enter to say later"
    while text := typer.prompt(question, default="", show_default=False, err=True).strip():
        try:
            parse_setting(_LOCATION, text)
        except GuidepostError as error:
            tell(str(error))
        else:
            return str(text)
    return None
