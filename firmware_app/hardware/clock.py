"""Whether the system clock may be believed: an offline Pi wakes with a plausible, wrong time."""

import time
from pathlib import Path

from firmware_app.settings.config import ClockSettings


def clock_trusted(settings: ClockSettings, home: Path, root: Path = Path("/")) -> bool:
    """`root` is where /proc and /run are found."""
    model = root / "proc/device-tree/model"
    if not (model.exists() and b"Raspberry Pi" in model.read_bytes()):
        return True
    if (root / "run/systemd/timesync/synchronized").exists():
        return True
    # A flat battery shows as a clock that is earlier than the last change to the home.
    return settings.battery and home.exists() and time.time() >= home.stat().st_mtime
