"""The time, and whether it may be believed: an offline Pi wakes with a plausible, wrong one."""

import json
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from firmware_app.settings.config import ClockSettings
from firmware_app.settings.files import replacing

SETTLED_S = 300  # a clock that jumped is believed again after running steadily for this long
_JUMP_S = 60


@dataclass(frozen=True)
class Time:
    now: datetime
    trusted: bool
    evidence: str
    jumped_s: float = 0.0  # while a jump leaves the time in doubt


class Clock:
    """The operator's time is kept as the moment of this boot, so setting it takes no privilege."""

    def __init__(self, settings: ClockSettings, home: Path, root: Path = Path("/")) -> None:
        """`root` is where /proc, /run and /sys are found."""
        self._settings, self._home, self._root = settings, home, root
        self._file = home / "clock.json"
        self._is_pi = "Raspberry Pi" in self._text("proc/device-tree/model")
        self._boot = self._text("proc/sys/kernel/random/boot_id")
        self._steady = self._latest = time.time() - _uptime()  # both are times of the boot
        self._jumped_at = 0.0

    @property
    def synchronised(self) -> bool:
        return (self._root / "run/systemd/timesync/synchronized").exists()

    def read(self) -> Time:
        system, uptime = time.time(), _uptime()
        jumped_s = self._jump(system - uptime, uptime)
        now = datetime.fromtimestamp(system, UTC)
        if self.synchronised:
            return Time(now, True, "set from the network")
        if (booted := self._as_set()) is not None:
            return Time(datetime.fromtimestamp(booted + uptime, UTC), True, "set by the operator")
        if jumped_s:
            return Time(now, False, "it has jumped", jumped_s)
        if not self._is_pi:
            return Time(now, True, "this computer keeps its own time")
        if not self._settings.battery:
            return Time(now, False, "nothing has set it since the start")
        if self._battery_is_flat(system):
            return Time(now, False, "the battery clock has gone backwards")
        return Time(now, True, "kept by the battery clock")

    def set(self, now: datetime) -> None:
        """Holds until the next boot."""
        with replacing(self._file) as draft:
            draft.write_text(json.dumps({self._boot: now.timestamp() - _uptime()}))

    def unset(self) -> None:
        self._file.unlink(missing_ok=True)

    def _as_set(self) -> float | None:
        with suppress(OSError, ValueError, KeyError, TypeError):
            return float(json.loads(self._file.read_bytes())[self._boot])
        return None

    def _jump(self, booted: float, uptime: float) -> float:
        if abs(booted - self._latest) > _JUMP_S:
            self._jumped_at = uptime
        self._latest = booted
        if abs(booted - self._steady) <= _JUMP_S or uptime - self._jumped_at >= SETTLED_S:
            self._steady = booted
        return booted - self._steady

    def _battery_is_flat(self, system: float) -> bool:
        """It then reads earlier than the last change to the home."""
        # At boot the system's time is moved up to the last one saved, so the chip is asked too.
        chip = float(self._text("sys/class/rtc/rtc0/since_epoch") or system)
        changed = [0.0]
        for file in self._home.glob("*"):
            with suppress(OSError):  # a draft that has just gone
                changed.append(file.stat().st_mtime)
        return min(system, chip) + _JUMP_S < max(changed)

    def _text(self, name: str) -> str:
        with suppress(OSError):
            return (self._root / name).read_text().strip()
        return ""


def _uptime() -> float:
    """Nobody can set it, and it runs on while a laptop sleeps."""
    return time.clock_gettime(time.CLOCK_BOOTTIME)
