"""What all screens share: colours, proportions, wording and the surface that they are drawn on."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from PIL import Image, ImageDraw

from firmware_app.screen.typesetting import Style, drawable
from firmware_app.settings.paths import ENGLISH_DIR

GREEN = "#4fe0a8"
AMBER = "#ffc94d"
BLUE = "#7cc4ff"
RED = "#ff8f80"
WHITE = "#ffffff"
BLACK = "#000000"

_SMALLEST_TYPE = 10
_SMOOTHING = 3


@cache
def wording() -> dict[str, Any]:
    return tomllib.loads((ENGLISH_DIR / "screen.toml").read_text(encoding="utf-8"))


class Palette(NamedTuple):
    accent: str  # tells the kind of screen from afar
    ground: str = "#0b1522"
    panel: str = "#1c2c41"
    ink: str = WHITE
    text: str = "#dce6f2"
    muted: str = "#a3b6cc"


_ALARM = Palette(WHITE, "#b3121b", WHITE, WHITE, WHITE, WHITE)
_MONO = Palette(WHITE, BLACK, BLACK, WHITE, WHITE, WHITE)
_MONO_ALARM = Palette(BLACK, WHITE, BLACK, BLACK, BLACK, BLACK)


@dataclass(frozen=True)
class Frame:
    image: Image.Image  # RGB, or one bit a pixel if the screen is not roomy
    text: str  # a title, and then a line for each paragraph


class Grid:
    """Lengths are given as on a 320x240 screen, and scaled to the real one."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = self.width, self.height = size
        scale = min(self.width / 260, self.height / 240)  # narrow screens wrap sooner
        self._scale = min(scale, max(0.85 * scale, 1))  # large ones also hold more
        self.roomy = scale >= 0.6  # smaller screens are black and white, with no bands
        self.wide = self.width >= self.px(440) and self.roomy  # a map fits beside the words
        self.margin = self.px(14) if self.roomy else 1
        self.measure = self.width - 2 * self.margin
        self.bottom = self.height - (self.px(28) if self.roomy else 0)  # of the body

    def px(self, length: float) -> int:
        return max(round(length * self._scale), 1)

    def style(self, points: int, colour: str, bold: bool = False) -> Style:
        """On a screen that is not roomy, type is half as large, whatever the scale."""
        if self.roomy:
            return Style(max(self.px(points), _SMALLEST_TYPE), colour, bold)
        return Style(max(round(points * 0.5), _SMALLEST_TYPE), colour, bold, crisp=True)

    def palette(self, accent: str, alarm: bool = False) -> Palette:
        if self.roomy:
            return _ALARM if alarm else Palette(accent)
        return _MONO_ALARM if alarm else _MONO


class Canvas:
    """Points are complex numbers, x + yj, since they are so often turned."""

    def __init__(self, grid: Grid, palette: Palette, over: Image.Image | None = None) -> None:
        self.grid, self.palette = grid, palette
        mode = "RGB" if grid.roomy else "1"
        self.image = over.copy() if over else Image.new(mode, grid.size, palette.ground)
        self.draw = ImageDraw.Draw(self.image)

    def write(self, x: float, y: int, lines: list[str], style: Style, align: float = 0) -> int:
        """`x` is the left, middle or right, as `align` is 0, 0.5 or 1. Returns the y below."""
        for line in lines:
            left, middle = round(x - align * style.width(line)), y + style.line_height // 2
            for glyph in style.glyphs(line):
                self.draw.bitmap((left + glyph.left, middle + glyph.top), glyph.mask, style.colour)
                left += glyph.advance
            y += style.line_height
        return y

    def label(self, centre: complex, text: str, style: Style) -> None:
        self.write(centre.real, round(centre.imag) - style.line_height // 2, [text], style, 0.5)

    def shape(self, corners: Sequence[complex], colour: str) -> None:
        """A polygon, with smooth edges where the screen has shades."""
        xs, ys = [each.real for each in corners], [each.imag for each in corners]
        left, top, fine = int(min(xs)), int(min(ys)), _SMOOTHING
        mask = Image.new("L", ((int(max(xs)) - left + 1) * fine, (int(max(ys)) - top + 1) * fine))
        points = [((x - left) * fine, (y - top) * fine) for x, y in zip(xs, ys, strict=True)]
        ImageDraw.Draw(mask).polygon(points, 255)
        mask = mask.reduce(fine)
        if not self.grid.roomy:
            mask = mask.convert("1", dither=Image.Dither.NONE)
        self.draw.bitmap((left, top), mask, colour)

    def band(self, height: int) -> None:
        """The panel across the top."""
        width, edge = self.grid.width, self.grid.px(3)
        self.draw.rectangle((0, 0, width, height - 1), self.palette.panel)
        self.draw.rectangle((0, height - edge, width, height - 1), self.palette.accent)

    def footer(self, note: str, hint: str = "") -> None:
        grid = self.grid
        if grid.roomy:
            bold = grid.style(12, self.palette.accent, bold=True)
            middle = (grid.bottom + grid.height) // 2
            self.write(grid.width - grid.margin, middle - bold.line_height // 2, [hint], bold, 1)
            lines, style = footnote(grid, note, hint)
            style = replace(style, colour=self.palette.muted)
            self.write(grid.margin, middle - len(lines) * style.line_height // 2, lines, style)

    def frame(self, title: str, *paragraphs: str) -> Frame:
        return Frame(self.image, "\n".join(map(drawable, [title, *filter(None, paragraphs)])))


def footnote(grid: Grid, note: str, hint: str) -> tuple[list[str], Style]:
    """The note as it is set beside the hint: on one line if it can be, and on two at most."""
    room = grid.measure - grid.style(12, WHITE, bold=True).width(f"  {hint}" if hint else "")
    styles = [grid.style(points, WHITE) for points in (12, 11, 10)]
    style = next((each for each in styles if each.width(drawable(note)) <= room), styles[-1])
    return style.clip(note, room, 2), style
