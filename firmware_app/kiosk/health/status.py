"""How a kiosk is, whether or not it runs. It must be instant, so it imports little."""

import os
from contextlib import closing, suppress
from datetime import UTC, date, tzinfo
from pathlib import Path
from typing import Any

from firmware_app.hardware.clock import Clock, Time
from firmware_app.kiosk.control.client import Connection, NotRunningError
from firmware_app.kiosk.health.faults import Cause, disk_fault, disk_of, present
from firmware_app.knowledge.database import Database
from firmware_app.messages import DamagedAssetError
from firmware_app.settings.config import SiteSettings, settings_from
from firmware_app.settings.in_force import in_force
from firmware_app.settings.paths import Paths

_PATIENCE_S = 2
_WORKING = ("idle", "listening", "thinking", "showing")


def status(paths: Paths, root: Path = Path("/")) -> dict[str, Any]:
    """`root` is where /proc, /run and /sys are found."""
    texts, refused = in_force(paths)
    settings, disk = settings_from(texts), disk_of(paths.home)
    time = Clock(settings.clock, paths.home, root).read()
    data, damage = [], ""
    try:
        data = _ages(paths, time.now.date())
    except DamagedAssetError as error:
        damage = str(error)
    report: dict[str, Any] = {
        "state": "stopped",
        "faults": present(
            (Cause.DATABASE, damage),
            (Cause.DISK, disk_fault(paths.home)),
            (Cause.SETTINGS, refused),
        ),
        "paths": {"home": str(paths.home), "assets": str(paths.assets)},
        "data": data,
        "clock": None,
        "counts": {},
        "latency_ms": None,
        "temperature_c": _temperature(root),
        "disk_free_mib": disk.f_bavail * disk.f_frsize // 2**20,
        "speaker": None,
        "uptime_s": None,
        "memory_mib": None,
    } | _from_kiosk(paths)
    report["clock"] = report["clock"] or clock_report(time, site_zone(paths, settings.site))
    return {"ok": report["state"] in _WORKING and not report["faults"]} | report


def site_zone(paths: Paths, site: SiteSettings) -> tzinfo:
    """UTC, if there is no world database to tell it by."""
    from firmware_app.guide.site import locate_site  # a running kiosk knows, and this is slower
    from firmware_app.knowledge.store import Knowledge

    with suppress(DamagedAssetError):
        return locate_site(site, Knowledge(paths.world_database)).timezone
    return UTC


def clock_report(time: Time, zone: tzinfo) -> dict[str, object]:
    return {
        "time": time.now.astimezone(zone).isoformat(timespec="seconds"),
        "trusted": time.trusted,
        "evidence": time.evidence,
    }


def memory_mib(process: Path) -> int:
    pages = int((process / "statm").read_text().split()[1])
    return round(pages * os.sysconf("SC_PAGE_SIZE") / 2**20)


def _from_kiosk(paths: Paths) -> dict[str, Any]:
    try:
        with closing(Connection(paths, _PATIENCE_S)) as kiosk:
            return kiosk.request("status")
    except TimeoutError:
        return {"state": "hung"}
    except NotRunningError:
        return {}


def _ages(paths: Paths, today: date) -> list[dict[str, object]]:
    # A new home has no database until it is first used.
    site = paths.site_database if paths.site_database.exists() else paths.default_site_database
    query = "SELECT name, date FROM sources WHERE name NOT LIKE '%/%' ORDER BY name"
    dates = dict(row for file in (site, paths.world_database) for row in Database(file).rows(query))
    return [
        {"source": name, "date": dated, "age_days": _age_days(dated, today)}
        for name, dated in dates.items()
    ]


def _age_days(dated: str, today: date) -> int | None:
    """A year or a month counts from its first day."""
    with suppress(ValueError):
        return max((today - date.fromisoformat(f"{dated}-01-01"[:10])).days, 0)
    return None


def _temperature(root: Path) -> float | None:
    with suppress(OSError, ValueError):
        return round(int((root / "sys/class/thermal/thermal_zone0/temp").read_text()) / 1000, 1)
    return None
