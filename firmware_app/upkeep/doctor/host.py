"""The settings, the files and the computer that they are on."""

import os
import shutil
from pathlib import Path

from firmware_app.hardware.clock import Clock
from firmware_app.messages import GuidepostError
from firmware_app.settings.config import Settings, load_settings
from firmware_app.settings.paths import Paths
from firmware_app.speech.wake.phrase import Phrase
from firmware_app.upkeep.appliance.board import is_overlaid
from firmware_app.upkeep.catalogue import read_catalogue
from firmware_app.upkeep.diagnosis import damaged_files
from firmware_app.upkeep.doctor.verdict import Result, Verdict
from firmware_app.upkeep.ledger import Ledger

SET_UP = "Run `guidepost setup`. With no network, install the bundle again."

_FULL_MIB, _LOW_MIB = 20, 500
_HOT_C = 80  # where a Pi starts to slow itself down
_MOST_NAMED = 3


def check_settings(paths: Paths) -> Verdict:
    remedy = f"Change it with `guidepost config set`, or edit {paths.settings_file}."
    try:
        settings = load_settings(paths)
        settings.check_pins()
        warning = Phrase(settings.wake.phrase).warning if settings.wake.phrase else ""
    except GuidepostError as error:
        return Verdict(Result.FAILED, str(error), remedy)
    if warning:
        return Verdict(Result.WARNING, warning, remedy)
    return Verdict(Result.OK, "All are valid.")


def check_files(paths: Paths) -> Verdict:
    ledger = Ledger.read(paths)
    if damaged := list(map(str, damaged_files(paths))):
        named = ", ".join(damaged[:_MOST_NAMED]) + (" and more" if damaged[_MOST_NAMED:] else "")
        return Verdict(Result.FAILED, f"Damaged or missing: {named}.", SET_UP, {"files": damaged})
    if not ledger.assets_ready(paths):
        return Verdict(Result.FAILED, "The models are not built, or are for other code.", SET_UP)
    sources = (listing.path(paths) for listing in read_catalogue(paths).sources)
    if lost := [str(file) for file in sources if not file.exists()]:
        remedy = "Add the file again with `guidepost kb add`, or restore a backup."
        return Verdict(Result.FAILED, f"A source's copy is missing: {', '.join(lost)}.", remedy)
    if ledger.refused:
        found = f"The hub refused the models for {', '.join(ledger.refused)}, which is left out."
        remedy = "Run `guidepost setup` to ask again, with HF_ENDPOINT set if you have a mirror."
        return Verdict(Result.WARNING, found, remedy)
    return Verdict(Result.OK, f"All {len(ledger.files)} match their checksums.")


def check_disk(paths: Paths, root: Path) -> Verdict:
    folder = next(filter(Path.exists, (paths.home, *paths.home.parents)))
    free_mib = shutil.disk_usage(folder).free // 2**20
    found = f"{free_mib:,} MiB is free in {folder}."
    figures: dict[str, object] = {"free_mib": free_mib}
    if os.statvfs(folder).f_flag & os.ST_RDONLY:
        remedy = "Look for card errors in `sudo dmesg`, and replace the card if there are any."
        return Verdict(Result.FAILED, f"The disk that holds {folder} is read-only.", remedy)
    if not os.access(folder, os.W_OK):
        remedy = "Run `sudo adduser $USER guidepost`, and log in again."
        return Verdict(Result.FAILED, f"You may not write to {folder}.", remedy)
    if is_overlaid(root) and not _has_its_own_disk(folder, root):
        remedy = "Give it a partition, and boot with overlayroot=tmpfs:recurse=0."
        return Verdict(Result.WARNING, f"Changes to {folder} are lost at each boot.", remedy)
    if free_mib < _LOW_MIB:
        remedy = "Free some space, as with `sudo journalctl --vacuum-size=20M`."
        result = Result.FAILED if free_mib < _FULL_MIB else Result.WARNING
        return Verdict(result, found, remedy, figures)
    return Verdict(Result.OK, found, figures=figures)


def _has_its_own_disk(folder: Path, root: Path) -> bool:
    mounts = (line.split() for line in (root / "proc/mounts").read_text().splitlines())
    kinds = {Path(place): kind for _, place, kind, *_ in mounts}
    return next(kinds[each] for each in (folder, *folder.parents) if each in kinds) != "overlay"


def check_clock(paths: Paths, settings: Settings, root: Path) -> Verdict:
    time = Clock(settings.clock, paths.home, root).read()
    if time.trusted:
        return Verdict(Result.OK, f"It is trusted: {time.evidence}.")
    return Verdict(
        Result.WARNING,
        f'It is not trusted: {time.evidence}. The kiosk will not say "open now".',
        "Run `guidepost clock set TIME`, or fit a battery clock and set clock.battery.",
    )


def check_power(root: Path) -> Verdict:
    """A weak supply or a hot case makes a Pi slow, and corrupts its card."""
    alarms = list(root.glob("sys/class/hwmon/*/in0_lcrit_alarm"))
    if any(alarm.read_text().strip() == "1" for alarm in alarms):
        remedy = "Use the official power supply and a short cable."
        return Verdict(Result.FAILED, "The voltage is too low.", remedy)
    sensor = root / "sys/class/thermal/thermal_zone0/temp"
    if not sensor.exists():
        return Verdict(Result.ABSENT, "This computer has no temperature sensor.")
    degrees = int(sensor.read_text()) / 1000
    found = f"The processor is at {degrees:.0f} °C."
    if degrees >= _HOT_C:
        return Verdict(Result.WARNING, found, "Fit a heatsink or a fan, and keep it from the sun.")
    return Verdict(Result.OK, found)
