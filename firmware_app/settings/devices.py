"""The settings that say what is wired to the board."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import time

from firmware_app.messages import GuidepostError
from firmware_app.settings import values
from firmware_app.settings.values import setting

OLEDS = ("ssd1306", "sh1106")
LCDS = ("st7789", "ili9341")

_PIN = values.whole(0, 27)
_PERCENT = values.whole(0, 100)
_SECONDS = values.whole(0, 86_400)
_I2C_PINS = (2, 3)
_SPI_PINS = (7, 8, 9, 10, 11)


@dataclass(frozen=True)
class ButtonSettings:
    pin: int = setting("17", _PIN)
    mode: str = setting("hold", values.one_of("hold", "tap"))


@dataclass(frozen=True)
class LightSettings:
    pin: int | None = setting("", values.optional(_PIN))  # no pin is driven unasked


@dataclass(frozen=True)
class MicrophoneSettings:
    name: str = setting("", str)


@dataclass(frozen=True)
class SpeakerSettings:
    name: str = setting("", str)
    sound: str = setting("speech", values.one_of("speech", "chime", "off"))
    volume: int = setting("80", _PERCENT)
    night_volume: int = setting("40", _PERCENT)
    night: tuple[time, time] = setting("22:00-07:00", values.daily_span)


@dataclass(frozen=True)
class DisplaySettings:
    kind: str = setting("auto", values.one_of("auto", "framebuffer", "terminal", *OLEDS, *LCDS))
    framebuffer: int = setting("0", values.whole(0, 31))
    size: tuple[int, int] = setting("320x240", values.size)
    rotate: str = setting("0", values.one_of("0", "90", "180", "270"))  # clockwise
    address: int = setting("0x3c", values.i2c_address)
    dc_pin: int = setting("24", _PIN)
    reset_pin: int | None = setting("25", values.optional(_PIN))
    backlight_pin: int | None = setting("12", values.optional(_PIN))  # 18 is an I2S microphone's
    dim_s: int = setting("120", _SECONDS)  # 0 is never
    blank_s: int | None = setting("", values.optional(_SECONDS))  # None blanks only an OLED


@dataclass(frozen=True)
class DeviceSettings:
    button: ButtonSettings = ButtonSettings()
    light: LightSettings = LightSettings()
    microphone: MicrophoneSettings = MicrophoneSettings()
    speaker: SpeakerSettings = SpeakerSettings()
    display: DisplaySettings = DisplaySettings()

    def check_pins(self) -> None:
        users: dict[int, str] = {}
        for user, pin in self._pins():
            if pin is not None and users.setdefault(pin, user) != user:
                raise GuidepostError(f"{user} and {users[pin]} cannot both use GPIO {pin}.")

    def _pins(self) -> Iterator[tuple[str, int | None]]:
        display = self.display
        if display.kind in OLEDS:
            yield from (("the I2C bus of display.kind", pin) for pin in _I2C_PINS)
        if display.kind in LCDS:
            yield from (("the SPI bus of display.kind", pin) for pin in _SPI_PINS)
            yield "display.dc_pin", display.dc_pin
            yield "display.reset_pin", display.reset_pin
            yield "display.backlight_pin", display.backlight_pin
        yield "button.pin", self.button.pin
        yield "light.pin", self.light.pin
