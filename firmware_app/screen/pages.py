"""A reply, set as large as fits and split into pages if it must be."""

import re
from dataclasses import dataclass
from itertools import groupby

from firmware_app.messages import Reply, ReplyKind
from firmware_app.screen.canvas import (
    AMBER,
    BLUE,
    GREEN,
    MUTED,
    NIGHT,
    PALE,
    PANEL,
    WHITE,
    Canvas,
    Frame,
    Grid,
    wording,
)
from firmware_app.screen.type import Style

_ACCENTS = {ReplyKind.ANSWER: GREEN, ReplyKind.SOCIAL: GREEN, ReplyKind.CLARIFY: AMBER}
_TYPE_SIZES = ((40, 20), (32, 19), (27, 18), (23, 17), (20, 16))  # headline and detail
_ITEM_END = re.compile(r"(?<=\)[;.]) ")
_LONGEST_HEARD = 200  # more than two lines hold


@dataclass(frozen=True)
class _Row:
    """What no page break may split: a line of text, or a choice."""

    lines: list[str]
    style: Style
    gap: int = 0  # above it
    padding: int = 0
    choice: int | None = None

    @property
    def height(self) -> int:
        return len(self.lines) * self.style.line_height + 2 * self.padding


class Pages:
    def __init__(self, grid: Grid, reply: Reply) -> None:
        self._grid, self._reply = grid, reply
        self._words = wording()["reply"]
        self._accent = _ACCENTS.get(reply.kind, BLUE)
        heard = reply.heard[:_LONGEST_HEARD].strip()
        self._title = self._words["heard"].format(heard=heard) if heard else self._words["title"]
        self._title_style = grid.style(15, PALE if heard else MUTED)
        self._title_lines = self._title_style.clip(self._title, grid.measure, 2)
        self._band = len(self._title_lines) * self._title_style.line_height + grid.px(19)
        self._top = self._band + grid.px(10) if grid.roomy else 0
        self._pages = self._lay_out()
        self._frames: dict[tuple[int, int | None], Frame] = {}

    def __len__(self) -> int:
        return len(self._pages)

    def frame(self, page: int = 0, picked: int | None = None) -> Frame:
        """A page, or the one that holds the `picked` choice. Each is drawn only once."""
        if picked is not None:
            page = [picked in (row.choice for row in rows) for rows in self._pages].index(True)
        if (page, picked) not in self._frames:
            self._frames[page, picked] = self._draw(page, picked)
        return self._frames[page, picked]

    def after(self, page: int, picked: int | None) -> tuple[int, int | None]:
        """Where a tap leads: each page is first shown to be read, and then its choices in turn."""
        stops = [
            (number, choice)
            for number, rows in enumerate(self._pages)
            for choice in [None, *(row.choice for row in rows if row.choice is not None)]
        ]
        return stops[(stops.index((page, picked)) + 1) % len(stops)]

    def _lay_out(self) -> list[list[_Row]]:
        """A list has a line for each item, unless running them on saves a page."""
        text = self._reply.detail
        itemised = [_ITEM_END.split(text)] if text.count("); ") >= 2 else []
        return min(map(self._fit, [*itemised, [text]]), key=len)

    def _fit(self, items: list[str]) -> list[list[_Row]]:
        grid = self._grid
        for headline_size, detail_size in _TYPE_SIZES:
            headline = grid.style(headline_size, WHITE, bold=True)
            pages = self._paginate(self._rows(headline, grid.style(detail_size, PALE), items))
            words = self._reply.answer.split()
            if len(pages) == 1 and all(headline.width(word) <= grid.measure for word in words):
                break
        return pages

    def _rows(self, headline: Style, detail: Style, items: list[str]) -> list[_Row]:
        grid, reply = self._grid, self._reply
        rows = [_Row([line], headline) for line in headline.wrap(reply.answer, grid.measure)]
        lines = [line for item in items for line in detail.wrap(item, grid.measure)]
        for number, line in enumerate(lines):
            rows.append(_Row([line], detail, grid.px(1 if number else 7)))
        for number, label in enumerate(reply.choices):
            lines = detail.clip(label, grid.measure - 2 * detail.pixels, 3)
            rows.append(_Row(lines, detail, grid.px(4 if number else 7), grid.px(4), number))
        return rows

    def _paginate(self, rows: list[_Row]) -> list[list[_Row]]:
        pages: list[list[_Row]] = [[]]
        y = self._top
        for row in rows:
            y += row.gap + row.height
            if y > self._grid.bottom and pages[-1]:
                pages.append([])
                y = self._top + row.gap + row.height
            pages[-1].append(row)
        return pages

    def _draw(self, page: int, picked: int | None) -> Frame:
        grid, canvas, rows = self._grid, Canvas(self._grid), self._pages[page]
        if grid.roomy:
            canvas.band(self._band, self._accent)
            canvas.write(grid.margin, grid.px(8), self._title_lines, self._title_style)
        y = self._top
        if len(self) == 1:  # a little above the middle, where the eye expects it
            y += (grid.bottom - y - sum(row.gap + row.height for row in rows)) * 2 // 5
        for row in rows:
            y += row.gap
            if row.choice is None:
                canvas.write(grid.margin, y, row.lines, row.style)
            else:
                self._draw_choice(canvas, y, row, row.choice, picked)
            y += row.height
        if self._reply.choices:
            hint = self._words["choose_on" if len(self) > 1 else "choose"]
        else:
            hint = self._words["page"] if len(self) > 1 else ""
        hint = hint.format(page=page + 1, pages=len(self))
        canvas.footer(self._reply.source, hint, self._accent)
        return canvas.frame(self._title, *_paragraphs(rows, picked), self._reply.source, hint)

    def _draw_choice(
        self, canvas: Canvas, y: int, row: _Row, choice: int, picked: int | None
    ) -> None:
        grid, size, lit = self._grid, row.style.pixels, choice == picked
        box = (grid.margin, y, grid.width - grid.margin, y + row.height - 1)
        canvas.draw.rounded_rectangle(box, grid.px(6), self._accent if lit else PANEL)
        y += row.padding
        number = Style(size, NIGHT if lit else self._accent, bold=True)
        canvas.write(grid.margin + size * 0.85, y, [str(choice + 1)], number, "m")
        canvas.write(grid.margin + size * 1.7, y, row.lines, Style(size, NIGHT if lit else WHITE))


def _paragraphs(rows: list[_Row], picked: int | None) -> list[str]:
    paragraphs = []
    for (_, choice), same in groupby(rows, lambda row: (row.style, row.choice)):
        mark = "" if choice is None else f"{'→' if choice == picked else ''}{choice + 1}. "
        paragraphs.append(mark + " ".join(line for row in same for line in row.lines))
    return paragraphs
