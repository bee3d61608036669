"""HDMI, DSI, and SPI panels that have a kernel driver."""

import os
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from firmware_app.hardware.displays.base import Brightness, Display, as_mounted
from firmware_app.hardware.displays.changes import Changes
from firmware_app.settings.devices import DisplaySettings

_BRIGHTNESS = {Brightness.FULL: 1.0, Brightness.DIM: 0.6, Brightness.OFF: 0.0}
_BAND = 32


class Framebuffer(Display):
    """One that is missing at the start is taken to have `display.size`, and scaled to later."""

    def __init__(self, settings: DisplaySettings, root: Path = Path("/")) -> None:
        """`root` is where /dev and /sys are found."""
        super().__init__(settings.size, settings)
        self._device = root / f"dev/fb{settings.framebuffer}"
        self._description = root / "sys/class/graphics" / self._device.name
        with suppress(OSError, ValueError):
            self.size = self._measure()

    def _measure(self) -> tuple[int, int]:
        width, height = map(int, (self._description / "virtual_size").read_text().split(","))
        return as_mounted((width, height), self._settings)

    def _open(self) -> None:
        self._device.stat()
        self._actual_size = self._measure()
        self._stride = int((self._description / "stride").read_text())
        self._bits = int((self._description / "bits_per_pixel").read_text())
        if self._bits not in (16, 24, 32):
            raise OSError(f"it has {self._bits} bits a pixel, not 16, 24 or 32")
        self._changes = Changes(self._settings, _BAND)

    def _light(self, brightness: Brightness) -> None:
        if brightness is Brightness.OFF:
            self._draw(Image.new("RGB", self._actual_size), "")

    def _draw(self, image: Image.Image, text: str) -> None:
        image = image if image.mode == "RGB" else image.convert("RGB")
        if image.size != self._actual_size:
            image = ImageOps.pad(image, self._actual_size)
        if self.brightness is not Brightness.FULL:  # HDMI has no backlight to turn down
            image = image.point(
                [int(level * _BRIGHTNESS[self.brightness]) for level in range(256)] * 3
            )
        with self._device.open("r+b", buffering=0) as device:  # afresh, so a loss is noticed
            for box, part in self._changes.since_last(image):
                pixels = memoryview(self._packed(part))
                length = len(pixels) // part.height
                for row in range(part.height):
                    offset = (box.top + row) * self._stride + box.left * self._bits // 8
                    os.pwrite(device.fileno(), pixels[row * length : (row + 1) * length], offset)

    def _packed(self, image: Image.Image) -> bytes:
        if self._bits == 16:
            red, green, blue = (np.asarray(band, np.uint16) for band in image.split())
            return (red >> 3 << 11 | green >> 2 << 5 | blue >> 3).tobytes()
        if self._bits == 24:
            return image.tobytes("raw", "BGR")
        return image.convert("RGBA").tobytes("raw", "BGRA")

    def _trouble(self, cause: str) -> str:
        return (
            f"Cannot use {self._device}: {cause}. "
            "Check display.framebuffer, and that this user is in the video group."
        )
