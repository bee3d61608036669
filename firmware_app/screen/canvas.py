"""What all screens share: colours, proportions, wording and the parts that they are drawn from."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

from PIL import Image, ImageDraw

from firmware_app.screen.type import Style, drawable
from firmware_app.settings.paths import ENGLISH_DIR

NIGHT = "#0b1522"
PANEL = "#1c2c41"
WHITE = "#ffffff"
PALE = "#dce6f2"
MUTED = "#a3b6cc"
GREEN = "#4fe0a8"
AMBER = "#ffc94d"
BLUE = "#7cc4ff"
RED = "#ff8f80"

_SMALLEST_TYPE = 10


@cache
def wording() -> dict[str, Any]:
    return tomllib.loads((ENGLISH_DIR / "screen.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Frame:
    image: Image.Image
    text: str  # a title, and then a line for each paragraph


class Grid:
    """Lengths are given as on a 320x240 screen, and scaled to the real one."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = self.width, self.height = size
        self._scale = min(self.width / 260, self.height / 240)  # narrow screens wrap sooner
        self.roomy = self._scale >= 0.6  # smaller screens keep only the message
        self.margin = self.px(14)
        self.measure = self.width - 2 * self.margin
        self.bottom = self.height - (self.px(28) if self.roomy else 0)  # of the body

    def px(self, length: float) -> int:
        return max(round(length * self._scale), 1)

    def style(self, points: int, colour: str, bold: bool = False) -> Style:
        return Style(max(self.px(points), _SMALLEST_TYPE), colour, bold)


class Canvas:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._image = Image.new("RGB", grid.size, NIGHT)
        self.draw = ImageDraw.Draw(self._image)

    def write(self, x: float, y: int, lines: list[str], style: Style, align: str = "l") -> int:
        """`x` is the left, middle or right, as `align` is l, m or r. Returns the y below."""
        for line in lines:
            middle = y + style.line_height // 2
            self.draw.text((x, middle), line, style.colour, style.font, anchor=f"{align}m")
            y += style.line_height
        return y

    def band(self, height: int, colour: str) -> None:
        """The panel across the top, whose edge tells the kind of screen from afar."""
        self.draw.rectangle((0, 0, self._grid.width, height - 1), PANEL)
        self.draw.rectangle((0, height - self._grid.px(3), self._grid.width, height - 1), colour)

    def footer(self, left: str, right: str = "", colour: str = MUTED) -> None:
        grid = self._grid
        if not grid.roomy:
            return
        hint, y = grid.style(12, colour, bold=True), grid.bottom + grid.px(6)
        self.write(grid.width - grid.margin, y, [right], hint, "r")
        room = grid.measure - hint.width(f"  {right}" if right else "")
        sizes = [grid.style(points, MUTED) for points in (12, 11, 10)]
        small = next((style for style in sizes if style.width(left) <= room), sizes[-1])
        lines = small.clip(left, room, 2)  # a credit should be whole
        self.write(
            grid.margin, y + (hint.line_height - len(lines) * small.line_height) // 2, lines, small
        )

    def frame(self, title: str, *paragraphs: str) -> Frame:
        return Frame(self._image, "\n".join(map(drawable, [title, *filter(None, paragraphs)])))
