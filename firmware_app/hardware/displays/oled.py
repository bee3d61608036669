"""Black and white OLEDs on I2C."""

import numpy as np
from PIL import Image

from firmware_app.hardware.displays.base import Brightness
from firmware_app.hardware.displays.changes import Changes
from firmware_app.hardware.displays.luma import LumaDisplay
from firmware_app.settings.devices import DisplaySettings

_OLED_SIZE = 128, 64
_PAGE = 8  # rows that an OLED keeps in one byte
_SH1106_MARGIN = 2  # its memory is 132 columns wide
_NO_OPERATION = 0xE3
_CONTRAST = {Brightness.FULL: 0xCF, Brightness.DIM: 0x08, Brightness.OFF: 0x00}


class Oled(LumaDisplay):
    """An SSD1306 or SH1106 of 128x64 on I2C bus 1."""

    def __init__(self, settings: DisplaySettings) -> None:
        super().__init__(_OLED_SIZE, settings)

    def _open(self) -> None:
        from luma.core.interface.serial import i2c
        from luma.oled import device as drivers

        bus = i2c(port=1, address=self._settings.address)
        self._held.callback(bus.cleanup)
        bus.command(_NO_OPERATION)  # fails before a driver is made, if nothing is there
        self._start(drivers, bus)
        self._changes = Changes(self._settings, _PAGE)

    def _light(self, brightness: Brightness) -> None:
        self._device.contrast(_CONTRAST[brightness])
        super()._light(brightness)

    def _draw(self, image: Image.Image, text: str) -> None:
        self._device.command(_NO_OPERATION)  # so that a loss is noticed when nothing has changed
        for box, part in self._changes.since_last(image.convert("1", dither=Image.Dither.NONE)):
            page = box.top // _PAGE
            if self._settings.kind == "sh1106":
                column = box.left + _SH1106_MARGIN
                self._device.command(0xB0 | page, column & 0x0F, 0x10 | column >> 4)
            else:
                self._device.command(0x21, box.left, box.right - 1, 0x22, page, page)
            self._device.data(np.packbits(np.asarray(part), 0, bitorder="little")[0].tolist())

    def _trouble(self, cause: str) -> str:
        return (
            f"Cannot use the {self._settings.kind}: {cause}. Check its wires and display.address, "
            "that I2C is enabled, and that this user is in the i2c group."
        )
