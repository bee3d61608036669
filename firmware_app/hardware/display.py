"""Displays. Each is given a screen both as an image and as its words, and shows what it can."""

import os
import textwrap
from pathlib import Path
from typing import Protocol, TextIO

import numpy as np
from PIL.Image import Image

from firmware_app.messages import GuidepostError
from firmware_app.settings.devices import DisplaySettings

_COLUMNS = 60


class Display(Protocol):
    size: tuple[int, int]

    def show(self, image: Image, text: str) -> None:
        """May raise OSError, and can then be tried again."""


class Framebuffer:
    """HDMI, DSI, and SPI panels that have a kernel driver."""

    def __init__(self, device: Path, description: Path) -> None:
        """`description` is the device's folder in /sys/class/graphics."""
        self._device = device
        try:
            width, height = map(int, (description / "virtual_size").read_text().split(","))
            self._stride = int((description / "stride").read_text())
            self._bits = int((description / "bits_per_pixel").read_text())
            device.open("r+b").close()
        except OSError as error:
            raise GuidepostError(
                f"Cannot use {device}: {error.strerror}. "
                "Check display.framebuffer, and that this user is in the video group."
            ) from error
        if self._bits not in (16, 24, 32):
            raise GuidepostError(f"{device} has {self._bits} bits a pixel. Set it to 16, 24 or 32.")
        self.size = width, height

    def show(self, image: Image, text: str) -> None:
        if self._bits == 16:
            red, green, blue = (np.asarray(band, np.uint16) for band in image.split())
            pixels = (red >> 3 << 11 | green >> 2 << 5 | blue >> 3).tobytes()
        elif self._bits == 24:
            pixels = image.tobytes("raw", "BGR")
        else:
            pixels = image.convert("RGBA").tobytes("raw", "BGRA")
        rows = np.frombuffer(pixels, np.uint8).reshape(image.height, -1)
        with self._device.open("r+b") as device:  # afresh, so that a replugged panel comes back
            device.write(np.pad(rows, ((0, 0), (0, self._stride - rows.shape[1]))).tobytes())


class Terminal:
    """Prints each screen's words in a box, titled by the first line."""

    def __init__(self, size: tuple[int, int], stream: TextIO) -> None:
        self.size = size
        self._stream = stream
        self._box: list[str] = []

    def show(self, image: Image, text: str) -> None:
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


class SimulatedDisplay:
    """Keeps what it was last shown."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.image: Image | None = None
        self.text = ""

    def show(self, image: Image, text: str) -> None:
        self.image, self.text = image, text


def open_display(settings: DisplaySettings, terminal: TextIO) -> Display:
    device = Path(f"/dev/fb{settings.framebuffer}")
    if settings.kind == "framebuffer" or (settings.kind == "auto" and os.access(device, os.W_OK)):
        return Framebuffer(device, Path("/sys/class/graphics") / device.name)
    return Terminal(settings.size, terminal)
