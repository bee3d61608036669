"""Setting text in the bundled font."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from anyascii import anyascii
from PIL import ImageFont

_FONTS = Path(__file__).with_name("fonts")
_LEADING = 1.22
_WORD = re.compile(r"\S+(?:(?<=\d) k?m\b\S*)?")  # a distance keeps its unit
_JOINT = re.compile(r"(?<=[-/.?&_@])(?!/)")  # where a web address or a long name may break


@dataclass(frozen=True)
class Style:
    pixels: int
    colour: str
    bold: bool = False

    @property
    def font(self) -> ImageFont.FreeTypeFont:
        return _font(self.pixels, self.bold)

    @property
    def line_height(self) -> int:
        return round(self.pixels * _LEADING)

    def width(self, text: str) -> float:
        return sum(_advance(self.pixels, self.bold, character) for character in text)

    def wrap(self, text: str, width: float) -> list[str]:
        """Breaks at spaces. A word wider than a line breaks at its joints, or else anywhere."""
        lines: list[str] = []
        for word in _WORD.findall(drawable(text)):
            if lines and self.width(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
                continue
            lines.append("")
            for part in _JOINT.split(word):
                for piece in [part] if self.width(part) <= width else part:
                    if lines[-1] and self.width(lines[-1] + piece) > width:
                        lines.append("")
                    lines[-1] += piece
        return lines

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
    """Transliterates what the font lacks, and drops control characters and emoji."""
    return "".join(map(_drawable, unicodedata.normalize("NFC", text)))


@lru_cache(4096)
def _drawable(character: str) -> str:
    if character.isspace():
        return " "
    if not character.isprintable():
        return ""
    if character.isascii() or _shape(character) != _shape("\U0010ffff"):
        return character
    return "" if unicodedata.category(character) == "So" else anyascii(character)


def _shape(character: str) -> bytes:
    return bytes(_font(16, False).getmask(character))


@lru_cache(8192)
def _advance(pixels: int, bold: bool, character: str) -> float:
    return _font(pixels, bold).getlength(character)


@cache
def _font(pixels: int, bold: bool) -> ImageFont.FreeTypeFont:
    file = _FONTS / f"Inter-{'Bold' if bold else 'Medium'}.otf"
    # The basic engine draws alike on every machine, and a line is as wide as its characters.
    return ImageFont.truetype(file, pixels, layout_engine=ImageFont.Layout.BASIC)
