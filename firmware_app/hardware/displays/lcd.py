"""Colour LCDs on SPI."""

from collections.abc import Callable
from typing import Any

from PIL import Image

from firmware_app.hardware.displays.base import Brightness
from firmware_app.hardware.displays.changes import Changes
from firmware_app.hardware.displays.luma import LumaDisplay
from firmware_app.hardware.gpio import header_pins
from firmware_app.settings.devices import DisplaySettings

_SPI_HZ = 32_000_000
_SPI_BYTES = 4096  # the kernel's limit on a transfer
_BAND = 16
_BACKLIGHT = {Brightness.FULL: 1.0, Brightness.DIM: 0.4, Brightness.OFF: 0.0}
_BACKLIGHT_HZ = 400
_COLUMNS, _ROWS, _WRITE = 0x2A, 0x2B, 0x2C  # commands that both LCD controllers share


class Lcd(LumaDisplay):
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

    def _light(self, brightness: Brightness) -> None:
        super()._light(brightness)
        if self._backlight is not None:
            self._backlight.value = _BACKLIGHT[brightness]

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
