"""The settings that say what is wired to the board."""

from dataclasses import dataclass

from firmware_app.settings import values
from firmware_app.settings.values import setting


@dataclass(frozen=True)
class ButtonSettings:
    pin: int = setting("17", values.whole(0, 27))


@dataclass(frozen=True)
class MicrophoneSettings:
    name: str = setting("", str)


@dataclass(frozen=True)
class DisplaySettings:
    kind: str = setting("auto", values.one_of("auto", "framebuffer", "terminal"))
    framebuffer: int = setting("0", values.whole(0, 31))
    size: tuple[int, int] = setting("320x240", values.size)


@dataclass(frozen=True)
class DeviceSettings:
    button: ButtonSettings = ButtonSettings()
    microphone: MicrophoneSettings = MicrophoneSettings()
    display: DisplaySettings = DisplaySettings()
