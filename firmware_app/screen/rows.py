"""The parts of a reply that no page break may split."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from firmware_app.screen import icons
from firmware_app.screen.canvas import Canvas, Grid
from firmware_app.screen.typesetting import Style, drawable

Icon = Callable[[Canvas, complex, float], None]


@dataclass(frozen=True)
class Line:
    text: str
    style: Style
    paragraph: int
    gap: int = 0  # above it
    indent: int = 0
    badge: str = ""  # the label of its pin on the map
    marked: tuple[int, int] = (0, 0)  # the characters to highlight

    @property
    def height(self) -> int:
        return self.style.line_height

    def paint(self, canvas: Canvas, y: int, picked: int | None) -> None:
        left, style, (start, end) = canvas.grid.margin, self.style, self.marked
        if self.badge:
            radius = min(self.height / 2 - (1 if style.crisp else 0.5), style.pixels * 0.55)
            centre = complex(left + radius, y + self.height / 2)
            icons.badge(canvas, centre, radius, self.badge, canvas.palette.accent)
        left += self.indent
        canvas.write(left, y, [self.text], style)
        if marked := self.text[start:end]:
            left, pad = left + style.width(self.text[:start]), style.pixels // 8
            box = (left - pad, y, left + style.width(marked) + pad - 1, y + self.height - 1)
            canvas.draw.rounded_rectangle(box, pad, canvas.palette.accent)
            canvas.write(left, y, [marked], replace(style, colour=canvas.palette.ground))


@dataclass(frozen=True)
class Heading:
    """The first lines of a headline, beside an icon."""

    lines: Sequence[Line]
    icon: Icon
    side: int
    gap: int = 0

    @property
    def height(self) -> int:
        return max(self.side, sum(line.height for line in self.lines))

    def paint(self, canvas: Canvas, y: int, picked: int | None) -> None:
        radius = self.side / 2
        self.icon(canvas, complex(canvas.grid.margin + radius, y + self.height / 2), radius)
        y += (self.height - sum(line.height for line in self.lines)) // 2
        for line in self.lines:
            line.paint(canvas, y, picked)
            y += line.height


class Chip(NamedTuple):
    choice: int
    lines: list[str]
    left: int
    width: int


@dataclass(frozen=True)
class Chips:
    """Numbered choices, side by side."""

    chips: Sequence[Chip]
    style: Style
    gap: int
    padding: int

    @property
    def height(self) -> int:
        return max(len(chip.lines) for chip in self.chips) * self.style.line_height + self.padding

    def paint(self, canvas: Canvas, y: int, picked: int | None) -> None:
        palette, size = canvas.palette, self.style.pixels
        for choice, lines, left, width in self.chips:
            lit, left = choice == picked, left + canvas.grid.margin
            box = (left, y, left + width - 1, y + self.height - 1)
            canvas.draw.rounded_rectangle(box, size // 3, palette.accent if lit else palette.panel)
            top = y + self.padding // 2
            number = replace(
                self.style, colour=palette.ground if lit else palette.accent, bold=True
            )
            canvas.write(
                left + _number_room(self.style) * 0.52, top, [str(choice + 1)], number, 0.5
            )
            label = replace(self.style, colour=palette.ground if lit else palette.ink)
            canvas.write(left + _number_room(self.style), top, lines, label)


Row = Line | Heading | Chips


def chip_rows(grid: Grid, labels: Sequence[str], style: Style, measure: int) -> Iterator[Chips]:
    """Short labels share a row, and long ones have a row each."""
    gap, padding = (grid.px(4), style.pixels * 2 // 5) if grid.roomy else (0, 1)
    extra = _number_room(style) + style.pixels // 2
    widths = [style.width(drawable(label)) + extra for label in labels]
    share = len(labels) > 3 and sum(widths) < len(labels) * measure * 0.45
    tallest = 3 if grid.roomy else (grid.height - padding) // style.line_height
    row: list[Chip] = []
    for choice, (label, width) in enumerate(zip(labels, widths, strict=True)):
        width = min(width, measure) if share else measure
        left = row[-1].left + row[-1].width + gap if row else 0
        if row and left + width > measure:
            yield Chips(row, style, gap, padding)
            row, left = [], 0
        row.append(Chip(choice, style.clip(label, width - extra, tallest) or [""], left, width))
    if row:
        yield Chips(row, style, gap, padding)


def highlighted(lines: list[Line], marked: str) -> list[Line]:
    """Finds the words wherever the lines have broken them, and as whole words if it can."""
    wanted = "".join(drawable(marked).split())
    letters = [
        (row, column, letter)
        for row, line in enumerate(lines)
        for column, letter in enumerate(line.text)
        if letter != " "
    ]
    run = "".join(letter for *_, letter in letters)
    found = [
        letters[start : start + len(wanted)]
        for start in range(len(run) if wanted else 0)
        if run.startswith(wanted, start)
    ]

    def is_whole(span: list[tuple[int, int, str]]) -> bool:
        (first_row, first, _), (last_row, last, _) = span[0], span[-1]
        around = lines[first_row].text[:first][-1:] + lines[last_row].text[last + 1 :][:1]
        return not any(map(str.isalnum, around))

    lines, span = list(lines), max(found, key=is_whole, default=[])
    for row in {row for row, *_ in span}:
        columns = [column for each, column, _ in span if each == row]
        lines[row] = replace(lines[row], marked=(columns[0], columns[-1] + 1))
    return lines


def _number_room(style: Style) -> int:
    return round(style.pixels * (1.1 if style.crisp else 1.45))
