"""The board's 40-pin header, through gpiozero and lgpio. RPi.GPIO does not work on a Pi 5."""

import contextlib
import os
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

_HEADER_CHIPS = (b"raspberrypi,rp1-gpio", b"bcm2711-gpio", b"bcm2835-gpio")


def header_chip(devices: Path = Path("/sys/bus/gpio/devices")) -> int | None:
    """The number of the chip behind the header, which on a Pi 5 varies with the kernel."""
    for file in sorted(devices.glob("gpiochip*/of_node/compatible")):
        if any(name in file.read_bytes() for name in _HEADER_CHIPS):
            return int(file.parents[1].name.removeprefix("gpiochip"))
    return None


@cache
def header_pins() -> Any:
    """The one pin factory, so that gpiozero sees it when two parts claim a pin."""
    if (chip := header_chip()) is None:
        raise OSError("this computer has no GPIO header")
    # Importing lgpio makes a FIFO in LG_WD, and changes to that directory.
    if "LG_WD" not in os.environ:
        os.environ["LG_WD"] = tempfile.mkdtemp(prefix="guidepost-")
    with contextlib.chdir(os.environ["LG_WD"]):
        from gpiozero.pins.lgpio import LGPIOFactory

        return LGPIOFactory(chip=chip)


def pin_trouble(pin: int, setting: str, error: Exception) -> str:
    return (
        f"Cannot use GPIO {pin}: {error}. Check {setting}, and that this user is in the gpio group."
    )
