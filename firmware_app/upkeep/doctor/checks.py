"""Runs the checks. One that fails, however it fails, does not stop the rest."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from firmware_app.settings.config import settings_from
from firmware_app.settings.in_force import in_force
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.diagnosis import cause_of
from firmware_app.upkeep.doctor import host
from firmware_app.upkeep.doctor.devices import Devices, RunningKiosk
from firmware_app.upkeep.doctor.speed import check_question
from firmware_app.upkeep.doctor.verdict import Part, Result, Verdict

_RESTART = "See `journalctl -u guidepost`, then run `sudo systemctl restart guidepost`."


def examine(
    part: Part, paths: Paths, kiosk: RunningKiosk | None, root: Path = Path("/")
) -> Verdict:
    """`root` is where /proc, /run and /sys are found."""
    try:
        return _checks(paths, kiosk, root)[part]()
    except Exception as error:
        cause = cause_of(error, paths) or f"The test itself failed: {error!r}"
        return Verdict(Result.FAILED, cause, "" if "`" in cause else host.SET_UP)


def _checks(
    paths: Paths, kiosk: RunningKiosk | None, root: Path
) -> dict[Part, Callable[[], Verdict]]:
    settings = settings_from(in_force(paths)[0])  # as the kiosk does, despite a bad one
    devices = Devices(paths, settings, kiosk)
    return {
        Part.SETTINGS: partial(host.check_settings, paths),
        Part.FILES: partial(host.check_files, paths),
        Part.DISK: partial(host.check_disk, paths, root),
        Part.CLOCK: partial(host.check_clock, paths, settings, root),
        Part.POWER: partial(host.check_power, root),
        Part.SERVICE: partial(_check_service, paths, kiosk),
        Part.MICROPHONE: devices.microphone,
        Part.BUTTON: devices.button,
        Part.LIGHT: devices.light,
        Part.DISPLAY: devices.display,
        Part.SPEAKER: devices.speaker,
        Part.QUESTION: partial(check_question, paths, settings),
    }


def _check_service(paths: Paths, kiosk: RunningKiosk | None) -> Verdict:
    if kiosk is None and paths.installed_version.exists():
        return Verdict(Result.FAILED, "It is installed, but is not running.", _RESTART)
    if kiosk is None:
        remedy = "`guidepost run` starts one, and `./build.sh install` makes it a service."
        return Verdict(Result.ABSENT, "No kiosk is running.", remedy)
    if kiosk.state == "hung":
        return Verdict(Result.FAILED, "The kiosk does not respond.", _RESTART)
    if untested := [text for cause, text in kiosk.faults.items() if cause not in list(Part)]:
        return Verdict(Result.FAILED, " ".join(untested), _RESTART)
    return Verdict(Result.OK, f"The kiosk is running. Its state is {kiosk.state}.")
