"""Choosing a display, and the two that need no hardware."""

import os
import textwrap
from typing import TextIO

from PIL.Image import Image

from firmware_app.hardware.framebuffer import Framebuffer
from firmware_app.hardware.glass import Display, Glow
from firmware_app.hardware.panels import Lcd, Oled
from firmware_app.settings.devices import LCDS, OLEDS, DisplaySettings

__all__ = ["Display", "Glow", "SimulatedDisplay", "Terminal", "open_display"]

_COLUMNS = 60


class Terminal(Display):
    """Prints each screen's words in a box, titled by the first line."""

    def __init__(self, size: tuple[int, int], stream: TextIO) -> None:
        super().__init__(size, DisplaySettings())
        self._stream = stream
        self._box: list[str] = []

    def _draw(self, image: Image, text: str) -> None:
        title, *paragraphs = text.split("\n")
        title = textwrap.shorten(title, _COLUMNS - 2, placeholder="…")
        lines = [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, _COLUMNS)]
        box = [
            f"╭─{f' {title} ':─<{_COLUMNS}}─╮",
            *(f"│ {line:<{_COLUMNS}} │" for line in lines),
            f"╰─{'─' * _COLUMNS}─╯",
        ]
        if box == self._box:
            return
        if self._stream.isatty() and box[:1] == self._box[:1]:
            self._stream.write(f"\x1b[{len(self._box)}F\x1b[J")  # the same screen: redraw in place
        print(*box, sep="\n", file=self._stream, flush=True)
        self._box = box

    def _release(self) -> None:
        self._box = []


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
    found = settings.kind == "auto" and os.access(f"/dev/fb{settings.framebuffer}", os.W_OK)
    if found or settings.kind == "framebuffer":
        return Framebuffer(settings)
    return Terminal(settings.size, terminal)
