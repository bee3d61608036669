"""The display of a computer that has no other."""

import textwrap
from typing import TextIO

from PIL.Image import Image

from firmware_app.hardware.displays.base import Display
from firmware_app.settings.devices import DisplaySettings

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
