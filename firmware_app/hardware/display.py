"""Choosing a display, and its simulated twin."""

import os
from typing import TextIO

from PIL.Image import Image

from firmware_app.hardware.displays.base import Brightness, Display
from firmware_app.hardware.displays.framebuffer import Framebuffer
from firmware_app.hardware.displays.lcd import Lcd
from firmware_app.hardware.displays.oled import Oled
from firmware_app.hardware.displays.terminal import Terminal
from firmware_app.settings.devices import LCDS, OLEDS, DisplaySettings

__all__ = ["Brightness", "Display", "SimulatedDisplay", "Terminal", "open_display"]


class SimulatedDisplay(Display):
    """Keeps what it was last shown, and fails for as long as it is given a `fault`."""

    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__(size, DisplaySettings())
        self.image: Image | None = None
        self.text = self.fault = ""

    def _draw(self, image: Image, text: str) -> None:
        if self.fault:
            raise OSError(self.fault)
        self.image, self.text = image, text


def open_display(settings: DisplaySettings, terminal: TextIO) -> Display:
    """A device that is missing fails when it is first drawn on, and may yet be plugged in."""
    if settings.kind in OLEDS:
        return Oled(settings)
    if settings.kind in LCDS:
        return Lcd(settings)
    if settings.kind == "framebuffer" or (settings.kind == "auto" and _can_be_seen(settings)):
        return Framebuffer(settings)
    return Terminal(settings.size, terminal)


def _can_be_seen(settings: DisplaySettings) -> bool:
    """A desktop hides the framebuffer, though its user may well be allowed to write there."""
    on_desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return not on_desktop and os.access(f"/dev/fb{settings.framebuffer}", os.W_OK)
