"""Setting text in the bundled fonts."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

_FONTS = Path(__file__).with_name("fonts")
_LEADING = 1.22
# A figure keeps its unit, and a short aside stays whole.
_WORD = re.compile(r"\([^()]{1,18}\)\S*|\S+(?:(?<=\d) (?:k?m²?|min)\b\S*)?")
_JOINT = re.compile(
    r"(?<=[-/.?&_@ ])(?=[^/.,;:)?!”])"
)  # where a web address or long name may break


class Glyph(NamedTuple):
    mask: Image.Image
    left: int
    top: int  # from the middle of the line
    advance: int


@dataclass(frozen=True)
class Style:
    pixels: int
    colour: str
    bold: bool = False
    crisp: bool = False  # with no grey edges, for a screen that has no grey

    @property
    def line_height(self) -> int:
        return round(self.pixels * _LEADING)

    def glyphs(self, text: str) -> list[Glyph]:
        return [_glyph(self.pixels, self.bold, self.crisp, character) for character in text]

    def width(self, text: str) -> int:
        return _width(self.pixels, self.bold, self.crisp, text)

    def must_cut(self, text: str, width: float) -> tuple[bool, bool]:
        """Whether some word must break between letters, and whether one must break at all."""
        words = drawable(text).split()
        parts = [part for word in words for part in _JOINT.split(word)]
        return self._any_wider(parts, width), self._any_wider(words, width)

    def _any_wider(self, texts: list[str], width: float) -> bool:
        return any(self.width(text) > width for text in texts)

    def wrap(self, text: str, width: float) -> list[str]:
        """Breaks at spaces. A word wider than a line breaks at its joints, or else anywhere."""
        lines: list[str] = []
        used = 0
        for word in _WORD.findall(drawable(text)):
            if lines and (used := used + self.width(f" {word}")) <= width:
                lines[-1] += f" {word}"
                continue
            lines.append("")
            for part in _JOINT.split(word):
                for piece in [part] if self.width(part) <= width else part:
                    if lines[-1] and self.width(lines[-1] + piece) > width:
                        lines.append("")
                    lines[-1] += piece
            used = self.width(lines[-1])
        return [line.strip() for line in lines]

    def clip(self, text: str, width: float, most_lines: int) -> list[str]:
        """As `wrap`, ending in an ellipsis if some does not fit."""
        lines = self.wrap(text, width)
        if len(lines) > most_lines:
            last = " ".join(lines[most_lines - 1 : most_lines + 1])
            while last and self.width(f"{last}…") > width:
                last = last[:-1]
            lines[most_lines - 1 :] = [f"{last.rstrip()}…"]
        return lines


def drawable(text: str) -> str:
    """Transliterates what a font lacks, and drops control characters and emoji."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(map(_drawable, unicodedata.normalize("NFC", text)))


@lru_cache(4096)
def _drawable(character: str) -> str:
    if character.isspace():
        return " "
    if not character.isprintable():
        return ""
    if character.isascii() or all(
        _has(character, *face) for face in product((False, True), repeat=2)
    ):
        return character
    return "" if unicodedata.category(character) == "So" else anyascii(character)


def _has(character: str, bold: bool, crisp: bool) -> bool:
    font = _font(16, bold, crisp)
    return bytes(font.getmask(character)) != bytes(font.getmask("\U0010ffff"))


@lru_cache(2048)
def _width(pixels: int, bold: bool, crisp: bool, text: str) -> int:
    return sum(_advance(pixels, bold, crisp, character) for character in text)


@lru_cache(8192)
def _advance(pixels: int, bold: bool, crisp: bool, character: str) -> int:
    return round(_font(pixels, bold, crisp).getlength(character, "1" if crisp else "L"))


@lru_cache(2048)
def _glyph(pixels: int, bold: bool, crisp: bool, character: str) -> Glyph:
    """Kept, since pasting one is many times quicker than having FreeType draw it."""
    font, mode = _font(pixels, bold, crisp), "1" if crisp else "L"
    sheet = Image.new(mode, (4 * pixels, 4 * pixels))
    # Pillow rounds by a line's tallest letter, so each is drawn with the same one, off the sheet.
    line = f" {character}{' ' * 16}Ẫ" if crisp else f" {character}"
    left = pixels - _advance(pixels, bold, crisp, " ")
    ImageDraw.Draw(sheet).text((left, 2 * pixels), line, 255, font, anchor="lm")
    box = sheet.getbbox() or (0, 0, 0, 0)
    advance = _advance(pixels, bold, crisp, character)
    return Glyph(sheet.crop(box), box[0] - pixels, box[1] - 2 * pixels, advance)


@cache
def _font(pixels: int, bold: bool, crisp: bool) -> ImageFont.FreeTypeFont:
    """DejaVu's hinting keeps small type clear where a pixel is only on or off."""
    files = (
        ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")
        if crisp
        else ("Inter-Medium.otf", "Inter-Bold.otf")
    )
    # The basic engine draws alike on every machine, and a line is as wide as its characters.
    return ImageFont.truetype(_FONTS / files[bold], pixels, layout_engine=ImageFont.Layout.BASIC)
