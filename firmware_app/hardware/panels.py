"""Small panels on I2C and SPI. luma sets each controller up, and only changed pixels follow."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import numpy as np
from PIL import Image

from firmware_app.hardware.glass import Changes, Display, Glow, as_mounted
from firmware_app.hardware.header import header_pins
from firmware_app.settings.devices import DisplaySettings

_LULL_S, _HOUR_S = 60, 3600

_OLED_SIZE = 128, 64
_PAGE = 8  # rows that an OLED keeps in one byte
_SH1106_MARGIN = 2  # its memory is 132 columns wide
_NO_OPERATION = 0xE3
_CONTRAST = {Glow.FULL: 0xCF, Glow.DIM: 0x08, Glow.OFF: 0x00}

_SPI_HZ = 32_000_000
_SPI_BYTES = 4096  # the kernel's limit on a transfer
_BAND = 16
_BACKLIGHT = {Glow.FULL: 1.0, Glow.DIM: 0.4, Glow.OFF: 0.0}
_BACKLIGHT_HZ = 400
_COLUMNS, _ROWS, _WRITE = 0x2A, 0x2B, 0x2C  # commands that both LCD controllers share


class _LumaPanel(Display):
    def __init__(self, size: tuple[int, int], settings: DisplaySettings) -> None:
        super().__init__(as_mounted(size, settings), settings)
        self._unturned_size = size
        self._held = ExitStack()
        self._device: Any = None
        self._rested_s = 0.0

    def rest(self, seconds: float, keep_lit: bool = False) -> None:
        """A panel that lost power for a moment stays dark, and cannot say so.

        So it is set up anew at the start of each lull, and then every hour.
        """
        before, self._rested_s = self._rested_s, seconds
        if (seconds - _LULL_S) // _HOUR_S > (before - _LULL_S) // _HOUR_S:
            self._drop()
            self._update(redraw=True)
        super().rest(seconds, keep_lit)

    def _start(self, drivers: Any, bus: Any, **options: Any) -> None:
        # luma keeps every device for an exit hook, so a dropped one is emptied of its buffers.
        driver = getattr(drivers, self._settings.kind)
        self._device = driver.__new__(driver)
        self._held.callback(vars(self._device).clear)
        driver.__init__(self._device, bus, *self._unturned_size, **options)

    def _light(self, glow: Glow) -> None:
        if glow is Glow.OFF:
            self._device.hide()
        else:
            self._device.show()

    def _release(self) -> None:
        self._held.close()


class Oled(_LumaPanel):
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

    def _light(self, glow: Glow) -> None:
        self._device.contrast(_CONTRAST[glow])
        super()._light(glow)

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


class Lcd(_LumaPanel):
    """An ST7789 or ILI9341 on SPI 0, chip select 0. Both are driven lying on their long side."""

    def __init__(self, settings: DisplaySettings, pins: Callable[[], Any] = header_pins) -> None:
        super().__init__((max(settings.size), min(settings.size)), settings)
        self._pins = pins
        self._backlight: Any = None

    def _open(self) -> None:
        import gpiozero
        from luma.core.interface.serial import spi
        from luma.lcd import device as drivers

        settings, pins = self._settings, self._pins()
        if settings.backlight_pin is not None:
            self._backlight = self._held.enter_context(
                gpiozero.PWMLED(settings.backlight_pin, frequency=_BACKLIGHT_HZ, pin_factory=pins)
            )
        outputs = {
            pin: self._held.enter_context(gpiozero.OutputDevice(pin, pin_factory=pins))
            for pin in (settings.dc_pin, settings.reset_pin)
            if pin is not None
        }
        bus = spi(
            gpio=_ControlLines(outputs),
            bus_speed_hz=_SPI_HZ,
            transfer_size=_SPI_BYTES,
            gpio_DC=settings.dc_pin,
            gpio_RST=settings.reset_pin,
            reset_hold_time=0.01,
            reset_release_time=0.12,
        )
        self._held.callback(bus.cleanup)
        self._start(drivers, bus, backlight=lambda _: None)  # it is lit once there is a picture
        self._changes = Changes(settings, _BAND)

    def _light(self, glow: Glow) -> None:
        super()._light(glow)
        if self._backlight is not None:
            self._backlight.value = _BACKLIGHT[glow]

    def _draw(self, image: Image.Image, text: str) -> None:
        for box, part in self._changes.since_last(image.convert("RGB")):
            self._device.command(_COLUMNS, *divmod(box.left, 256), *divmod(box.right - 1, 256))
            self._device.command(_ROWS, *divmod(box.top, 256), *divmod(box.bottom - 1, 256))
            self._device.command(_WRITE)
            self._device.data(part.tobytes())

    def _trouble(self, cause: str) -> str:
        return (
            f"Cannot use the {self._settings.kind}: {cause}. Check display.size and its pins, "
            "that SPI is enabled, and that this user is in the spi and gpio groups."
        )


class _ControlLines:
    """The little of RPi.GPIO that luma calls, on gpiozero's outputs."""

    LOW, HIGH, OUT = 0, 1, "out"

    def __init__(self, outputs: dict[int, Any]) -> None:
        self._outputs = outputs

    def setup(self, pin: int, direction: str) -> None:
        """They are outputs already."""

    def output(self, pin: int, level: int) -> None:
        self._outputs[pin].value = level
