"""Installs, upgrades and removes the service. A first install is an upgrade from nothing."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from firmware_app.messages import GuidepostError
from firmware_app.settings.files import locked
from firmware_app.settings.paths import PACKAGE_DIR, SYSTEMD_DIR, Paths
from firmware_app.upkeep.appliance.board import (
    prepare_board,
    refuse_a_read_only_root,
    restore_board,
)
from firmware_app.upkeep.appliance.contents import (
    Files,
    asset_files,
    operators_models,
    package_files,
)
from firmware_app.upkeep.appliance.slots import Slot
from firmware_app.upkeep.appliance.system import SYSTEM_PYTHON, UNIT, System, run
from firmware_app.upkeep.backups import back_up
from firmware_app.upkeep.catalogue import catalogue_file

Tell = Callable[[str], None]
Command = tuple[str, ...]  # the arguments of `guidepost`

_SELF_TEST = ("settings", "files", "question")  # the parts of `doctor` that need no hardware


def install(
    system: System, source: Paths, location: str | None, operator: str | None, tell: Tell
) -> None:
    """Installs the code that is running. Assets come from `source`, or else are made.

    A service with nothing in its home starts with a copy of the home of `source`.
    """
    refuse_a_read_only_root(system)
    require_the_systems_python()
    packages = package_files()
    with locked(system.code, lambda: tell("Waiting for another install to finish")):
        system.add_account(operator)
        old = next((slot for slot in Slot.both(system) if slot.in_use), None)
        new = next(slot for slot in Slot.both(system) if slot != old)
        assets = (operators_models(old.paths) if old else {}) | asset_files(source)
        assets = _within_assets(assets, [source, old.paths if old else source])
        with _changes_to_the_home(system, source, location, tell) as changes:
            _fill_and_test(new, packages, assets, changes, tell)
            _switch_or_roll_back(new, old, changes, tell)
        if prepare_board(system):
            tell("Reboot to turn on I2C and SPI, and to free the console.")
        if old:
            old.empty()


def starting_home(system: System, source: Paths) -> Path:
    """Where the service's settings and sources come from: its own home, unless that has none."""
    own = replace(source, home=system.home)
    return source.home if _has_been_used(source) and not _has_been_used(own) else system.home


def uninstall(system: System, purge: bool) -> None:
    refuse_a_read_only_root(system)
    with locked(system.code):
        system.stop()
        system.unregister()
        restore_board(system)
        for slot in Slot.both(system):
            slot.empty()
    with suppress(OSError):  # what else is kept there is not ours
        system.code.rmdir()
    if purge:
        shutil.rmtree(system.data, ignore_errors=True)
        system.remove_account()


def require_the_systems_python() -> None:
    """Packages are copied from this Python to that, and compiled ones suit only one version."""
    ours = "{}.{}".format(*sys.version_info)
    theirs = run(SYSTEM_PYTHON, "-V").removeprefix("Python ").rpartition(".")[0]
    if ours != theirs:
        raise GuidepostError(
            f"The service runs on the system's Python {theirs}, and this is {ours}. "
            f"Install Guidepost with {SYSTEM_PYTHON}, or use ./build.sh, which sees to it."
        )


@contextmanager
def _changes_to_the_home(
    system: System, source: Paths, location: str | None, tell: Tell
) -> Iterator[list[Command]]:
    """As commands, so that the service's user makes them: on trial first, and then for good."""
    changes: list[Command] = []
    backup = system.data / "carried-over.zip"
    try:
        if starting_home(system, source) != system.home:
            tell(f"Taking the settings and sources of {source.home}")
            back_up(source, backup)
            backup.chmod(0o644)  # for the service's user; the folder is closed to others
            changes.append(("restore", str(backup)))
        if location:
            changes.append(("config", "set", "--", "site.location", location))
        yield changes
    finally:
        backup.unlink(missing_ok=True)


def _fill_and_test(
    new: Slot, packages: Files, assets: Files, changes: list[Command], tell: Tell
) -> None:
    try:
        tell(f"Copying to {new.code} and {new.paths.assets}")
        new.fill(packages, assets)
        tell("Testing it on a copy of the home")
        _self_test(new, changes)
    except BaseException as error:
        new.empty()
        _explain(error, "Nothing was switched.")
        raise


def _switch_or_roll_back(new: Slot, old: Slot | None, changes: list[Command], tell: Tell) -> None:
    try:
        tell("Switching to it")
        _switch_to(new)
        _run(new, new.paths, [("setup", "--quick"), *changes])
        new.system.start()
    except BaseException as error:
        if old:
            tell("Rolling back")
            _switch_to(old)
            new.empty()
            old.system.start()
            _explain(error, "The previous version is back in use.")
        raise


def _has_been_used(paths: Paths) -> bool:
    return paths.settings_file.exists() or catalogue_file(paths).exists()


def _self_test(slot: Slot, changes: list[Command]) -> None:
    system = slot.system
    trial = replace(slot.paths, home=system.trial / "home")
    shutil.rmtree(system.trial, ignore_errors=True)  # left by a power cut
    try:
        system.trial.mkdir()
        system.run_as_service(trial, "cp", "-R", system.home, trial.home)
        trial.site_database.unlink(missing_ok=True)  # the new code must be able to build it
        _run(slot, trial, [("setup",), *changes, ("doctor", *_SELF_TEST)])
    finally:
        shutil.rmtree(system.trial, ignore_errors=True)


def _switch_to(slot: Slot) -> None:
    system = slot.system
    system.stop()
    slot.paths.site_database.unlink(missing_ok=True)  # each version builds its own from the sources
    slot.use()
    system.register(slot.packages / PACKAGE_DIR.name / SYSTEMD_DIR.name / UNIT)


def _run(slot: Slot, paths: Paths, commands: list[Command]) -> None:
    for command in commands:
        slot.system.run_as_service(paths, slot.command, *command)


def _within_assets(files: Files, sources: list[Paths]) -> Files:
    """Root does the copying, and any operator can write a ledger or a link that leads elsewhere."""
    folders = [paths.assets.resolve() for paths in sources]

    def within(file: Path) -> bool:
        return any(map(file.resolve().is_relative_to, folders))

    return {place: f for place, f in files.items() if ".." not in place.parts and within(f)}


def _explain(error: BaseException, outcome: str) -> None:
    if isinstance(error, GuidepostError | OSError):
        raise GuidepostError(f"{str(error).rstrip('.')}. {outcome}") from error
