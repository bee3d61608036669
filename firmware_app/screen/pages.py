"""The pages of a reply, each drawn once and only when it is wanted."""

from collections.abc import Iterator
from itertools import groupby

from firmware_app.language.abuse import made_polite
from firmware_app.messages import Reply, ReplyKind
from firmware_app.messages.sketch import Sketch
from firmware_app.screen import icons, maps
from firmware_app.screen.canvas import AMBER, BLUE, GREEN, Canvas, Frame, Grid, footnote, wording
from firmware_app.screen.layout import Area, Layout
from firmware_app.screen.rows import Chips, Heading, Line, Row

_ACCENTS = {ReplyKind.ANSWER: GREEN, ReplyKind.SOCIAL: GREEN, ReplyKind.CLARIFY: AMBER}
_LONGEST_HEARD = 200  # more than two lines hold
_MAP_BESIDE = 150
_SCROLL_BAR = 3
_LEAST_CODE = 66  # pixels: two for each module


class Pages:
    """A map goes beside the words if the screen is wide, and otherwise has a page after them."""

    def __init__(self, grid: Grid, reply: Reply, sketch: Sketch | None, back: bool) -> None:
        self._grid, self._reply, self._back = grid, made_polite(reply), back
        self._palette = grid.palette(_ACCENTS.get(reply.kind, BLUE), alarm=reply.urgent)
        self._set_title()
        layout = self._lay_out(sketch)
        if sketch and len(sketch.pins) > 1 and not layout.labels:  # pins that nothing explains
            layout = self._lay_out(sketch := None)
        self._sketch, self._labels = sketch, layout.labels
        map_apart = sketch and not grid.wide
        self._footnote = self._source_in_footer(layout, has_hint=bool(map_apart or back))
        notes = self._notes()
        self._pages = layout.pages([] if map_apart else notes)
        self._centred = len(self._pages) == 1
        self._map_page = len(self._pages) if map_apart else None
        if map_apart:
            self._pages += [[], *layout.pages_of_notes(notes)]
        self._frames: dict[tuple[int, int | None], Frame] = {}

    def __len__(self) -> int:
        return len(self._pages)

    def frame(self, page: int = 0, picked: int | None = None) -> Frame:
        """A page, or the one that holds the `picked` choice."""
        if picked is not None:
            page = next(number for number, choice in self._stops() if choice == picked)
        if (page, picked) not in self._frames:
            self._frames[page, picked] = self._draw(page, picked)
        return self._frames[page, picked]

    def after(self, page: int, picked: int | None) -> tuple[int, int | None]:
        """Where a tap leads. A page is shown to be read before its choices are stepped through."""
        stops = list(self._stops())
        if self._reply.kind is ReplyKind.ANSWER:  # all of it can be read without picking anything
            stops.sort(key=lambda stop: stop[1] is not None)
        return stops[(stops.index((page, picked)) + 1) % len(stops)]

    def _stops(self) -> Iterator[tuple[int, int | None]]:
        for number, rows in enumerate(self._pages):
            yield number, None
            chips = (chip for row in rows if isinstance(row, Chips) for chip in row.chips)
            yield from ((number, chip.choice) for chip in chips)

    def _set_title(self) -> None:
        grid, words, palette = self._grid, wording()["reply"], self._palette
        self._heard = self._reply.heard[:_LONGEST_HEARD].strip()
        if self._reply.urgent:
            self._title, self._style = words["urgent"], grid.style(22, palette.ground, bold=True)
        elif self._heard:
            self._title = words["heard"].format(heard=self._heard)
            self._style = grid.style(14, palette.text)
        else:
            self._title, self._style = words["title"], grid.style(14, palette.muted)
        self._title_lines = self._style.clip(self._title, grid.measure, 2)
        height = len(self._title_lines) * self._style.line_height
        self._band = height + grid.px(15) if grid.roomy else height * self._reply.urgent

    def _lay_out(self, sketch: Sketch | None) -> Layout:
        grid = self._grid
        measure = grid.measure - (0 if grid.roomy else _SCROLL_BAR)
        if sketch and grid.wide:
            measure -= grid.px(_MAP_BESIDE + 10)
        self._area = Area(self._band + (grid.px(7) if grid.roomy else 1), grid.bottom, measure)
        return Layout(grid, self._palette, self._area, self._reply, sketch)

    def _source_in_footer(self, layout: Layout, has_hint: bool) -> str:
        """Empty if it does not fit there. A reply of one page may leave it the hint's room too."""
        grid, source = self._grid, self._reply.source

        def fits_beside(hint: str) -> bool:
            return grid.roomy and not "".join(footnote(grid, source, hint)[0]).endswith("…")

        if fits_beside(f"9/9 {max(wording()['hints'].values(), key=len)}"):
            return source
        may_be_bare = not (has_hint or self._reply.choices) and fits_beside("")
        return source if may_be_bare and len(layout.pages([])) == 1 else ""

    def _notes(self) -> list[str]:
        """What the band and the footer have no room for comes after the reply."""
        words, source = wording()["reply"], self._reply.source
        asked = self._heard and not self._grid.roomy and not self._reply.urgent
        return [
            *([words["asked"].format(heard=self._heard)] if asked else []),
            *([words["source"].format(source=source)] if source and not self._footnote else []),
        ]

    def _hint(self, page: int, picked: int | None) -> str:
        next_page, next_pick = self.after(page, picked)
        if picked is not None:
            key = "picked"
        elif next_pick is not None:
            key = "choose" if next_page == page else "choices"
        elif next_page:
            key = "map" if next_page == self._map_page else "more"
        else:
            key = "back" if self._back else "again" if page else ""
        count = f"{page + 1}/{len(self)} " if len(self) > 1 else ""
        return f"{count}{wording()['hints'][key]}" if key else ""

    def _draw(self, page: int, picked: int | None) -> Frame:
        grid, area, rows = self._grid, self._area, self._pages[page]
        canvas, hint = Canvas(grid, self._palette), self._hint(page, picked)
        self._draw_title(canvas)
        y = area.top
        if self._centred:  # a little above the middle, as the eye expects
            y += (area.bottom - y - sum(row.gap + row.height for row in rows)) * 2 // 5
        for row in rows:
            row.paint(canvas, y + row.gap, picked)
            y += row.gap + row.height
        paragraphs = list(_paragraphs(rows, picked))
        if self._sketch and (grid.wide or page == self._map_page):
            self._draw_sketch(canvas, self._sketch)
            paragraphs = paragraphs or [wording()["map"]["title"]]
        if len(self) > 1 and not grid.roomy and page != self._map_page:
            self._draw_scroll_bar(canvas, page)
        canvas.footer(self._footnote, hint)
        return canvas.frame(self._title, *paragraphs, self._footnote, hint)

    def _draw_title(self, canvas: Canvas) -> None:
        grid, palette, left = self._grid, self._palette, self._grid.margin
        if not self._band:
            return
        canvas.band(self._band)
        top = (self._band - len(self._title_lines) * self._style.line_height - grid.px(2)) // 2
        radius = self._style.pixels * 0.5
        if self._reply.urgent and self._style.width(self._title) + radius * 3 <= grid.measure:
            centre = complex(left + radius + 1, self._band / 2)
            icons.warning(canvas, centre, radius, palette.ground, palette.panel)
            left += round(radius * 3)
        canvas.write(left, max(top, 0), self._title_lines, self._style)

    def _draw_scroll_bar(self, canvas: Canvas, page: int) -> None:
        right, top, colour = self._grid.width - 1, self._band, self._palette.ink
        step = (self._grid.height - top) / len(self)
        canvas.draw.point([(right, y) for y in range(top, self._grid.height, 2)], colour)
        canvas.draw.rectangle(
            (right - 1, top + page * step, right, top + (page + 1) * step), colour
        )

    def _draw_sketch(self, canvas: Canvas, sketch: Sketch) -> None:
        """The code leads to one place, so a list has none."""
        grid, area = self._grid, self._area
        if not grid.roomy:
            side = min(grid.size) if len(sketch.pins) == 1 else 0
            if grid.width > side:
                maps.draw_map(canvas, sketch, self._labels, (0, 0, grid.width - side, grid.height))
            if side:
                maps.draw_code(canvas, sketch.destination, grid.width - side, 0, side)
            return
        width = grid.px(_MAP_BESIDE) if grid.wide else grid.measure
        left, top, height = grid.width - grid.margin - width, area.top, area.bottom - area.top
        if len(sketch.pins) == 1:
            style, scan = grid.style(12, self._palette.text), wording()["map"]["scan"]
            if width < height * 1.3:  # the code goes under the map
                side = max(grid.px(78), _LEAST_CODE)
                height -= side + grid.px(6)
                maps.draw_code(canvas, sketch.destination, left, area.bottom - side, side)
                lines = style.wrap(scan, width - side - grid.px(8))
                y = area.bottom - (side + len(lines) * style.line_height) // 2
                canvas.write(left + side + grid.px(8), y, lines, style)
            else:
                side = max(grid.px(100), _LEAST_CODE)
                width -= side + grid.px(8)
                right = grid.width - grid.margin
                maps.draw_code(canvas, sketch.destination, right - side, top, side)
                lines = style.wrap(scan, side)
                canvas.write(right - side / 2, top + side + grid.px(5), lines, style, 0.5)
        maps.draw_map(canvas, sketch, self._labels, (left, top, width, height))


def _paragraphs(rows: list[Row], picked: int | None) -> Iterator[str]:
    parts = (part for row in rows for part in (row.lines if isinstance(row, Heading) else [row]))
    for _, same in groupby(parts, lambda part: isinstance(part, Line) and [part.paragraph]):
        group = list(same)
        lines = [each for each in group if isinstance(each, Line)]
        yield " ".join(f"{line.badge}. {line.text}" if line.badge else line.text for line in lines)
        for chip in (chip for each in group if isinstance(each, Chips) for chip in each.chips):
            mark = "→" if chip.choice == picked else ""
            yield f"{mark}{chip.choice + 1}. {' '.join(chip.lines)}"
