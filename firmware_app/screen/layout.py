"""Sets a reply as large as fits, and splits it into pages if it must."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from string import ascii_uppercase
from typing import NamedTuple

from firmware_app.messages import Reply, ReplyKind
from firmware_app.messages.sketch import Sketch
from firmware_app.screen import icons, maps
from firmware_app.screen.canvas import Canvas, Grid, Palette, wording
from firmware_app.screen.rows import Chips, Heading, Icon, Line, Row, chip_rows, highlighted
from firmware_app.screen.typesetting import Style

# Headline and detail. The last are used only to save a page.
_TYPE_SIZES = ((40, 20), (32, 19), (27, 18), (23, 17), (20, 16))
_TIGHT_SIZES = ((19, 15), (17, 14), (17, 12))
_LEAST_DETAIL_PX = 14
_ALARM_SIZES = ((52, 18), (44, 16), (36, 16), (30, 16))
_CHOICES_SHARE = 0.6  # of the first page, at the most
_LOUD = 23  # a larger headline should keep to two lines
_ITEM_END = re.compile(r"(?<=\)[;.]) ")
_ENTRY_END = re.compile(r"(?<=[;:]) ")
_LAST_SENTENCE = re.compile(r"(?<=\. )[^.;()]+\.$")
_HEADLINE, _WAY, _NOTE, _DETAIL = 0, 1, 2, 10  # paragraphs
_SUGGESTION, _INVITATION = -1, -2

_Size = tuple[int, int]


@dataclass(frozen=True)
class Area:
    top: int
    bottom: int
    measure: int


class _Flaws(NamedTuple):
    """Of one way to set a reply. They compare in this order, the worst first."""

    tight_yet_paged: bool
    headline_over_pages: bool
    word_cut: bool
    word_broken: bool
    extra_pages: int
    tight: bool
    later_rows_of_choices: int
    loud_and_long: bool
    suggestion_lost: bool


class Layout:
    def __init__(
        self, grid: Grid, palette: Palette, area: Area, reply: Reply, sketch: Sketch | None
    ) -> None:
        self._grid, self._palette, self._area = grid, palette, area
        self._reply, self._sketch = reply, sketch
        self._detail, self._invitation = _without_invitation(reply)
        self._items = _ITEM_END.split(self._detail)
        self.labels = self._pin_labels()

    def pages(self, notes: list[str]) -> list[list[Row]]:
        """`notes` follow the reply. The suggestion is shown only if it costs no page."""
        tried = []
        for size, items in self._ways():
            rows = self._rows(*size, items)
            tried.append((self._flaws(size, self._paginate(rows)), rows))
            if not any(tried[-1][0]):
                break
        rows = min(tried, key=lambda each: each[0])[1]
        pages = self._with_choices_first(rows, notes) or self._paginate(rows + self._notes(notes))
        return [*pages[:-1], pages[-1] + self._suggestion(pages[-1])]

    def pages_of_notes(self, notes: list[str]) -> list[list[Row]]:
        return self._paginate(self._notes(notes)) if notes else []

    def _with_choices_first(self, rows: list[Row], notes: list[str]) -> list[list[Row]]:
        """An answer that needs pages offers its choices on the first, under its best few lines."""
        grid, reply, area = self._grid, self._reply, self._area
        if not (reply.choices and reply.kind is ReplyKind.ANSWER and grid.roomy):
            return []
        headline_size, detail_size = _TIGHT_SIZES[1]
        chips = self._choices(grid.style(detail_size, self._palette.text))
        height = sum(row.gap + row.height for row in chips)
        if len(self._paginate(rows)) == 1 or height > (area.bottom - area.top) * _CHOICES_SHARE:
            return []
        words = self._rows(headline_size, detail_size, self._ways()[0][1])
        words = [row for row in words if not _offers_choices(row)]
        first, *others = self._paginate(words + self._notes(notes), reserved=height)
        return [[*first, *chips], *others]

    def _choices(self, style: Style) -> list[Row]:
        """Under the sentence that invites a choice, if there is one."""
        grid = self._grid
        quiet = grid.style(12, self._palette.muted)
        invitation = self._lines(self._invitation, quiet, _INVITATION, grid.px(5))
        chips = list(chip_rows(grid, self._reply.choices, style, self._area.measure))
        gap = grid.px(3 if invitation else 6)
        return [*invitation, *(replace(first, gap=gap) for first in chips[:1]), *chips[1:]]

    def _ways(self) -> list[tuple[_Size, list[str]]]:
        """Best first. A list has a line for each item, unless running them on saves a page."""
        reply, sizes = self._reply, _ALARM_SIZES if self._reply.urgent else _TYPE_SIZES
        legible = [size for size in _TIGHT_SIZES if self._grid.px(size[1]) >= _LEAST_DETAIL_PX]
        tight = [] if reply.urgent else legible
        if self.labels:
            forms = [self._items]
        elif self._detail.count("); ") >= 2:
            forms = [self._items, [self._detail]]
        elif self._detail.count("; ") >= 3 and not reply.marked:  # a week's hours, say
            forms = [_ENTRY_END.split(self._detail), [self._detail]]
        else:
            forms = [[self._detail]]
        return [(size, items) for items in forms for size in (*sizes, *tight)]

    def _flaws(self, size: _Size, pages: list[list[Row]]) -> _Flaws:
        style, answer = self._grid.style(size[0], self._palette.ink, bold=True), self._reply.answer
        room, is_tight = self._area.measure - self._icon_room(style), size in _TIGHT_SIZES
        word_cut, word_broken = style.must_cut(answer, room)
        suggests = self._grid.roomy and bool(self._reply.suggestion)
        return _Flaws(
            tight_yet_paged=is_tight and len(pages) > 1,
            headline_over_pages=sum(map(_has_headline, pages)) > 1,
            word_cut=word_cut,
            word_broken=word_broken,
            extra_pages=len(pages) - 1,
            tight=is_tight,
            later_rows_of_choices=sum(isinstance(row, Chips) for page in pages[1:] for row in page),
            loud_and_long=size[0] > _LOUD and len(style.wrap(answer, room)) > 2,
            suggestion_lost=suggests and not self._suggestion(pages[-1]),
        )

    def _notes(self, notes: list[str]) -> list[Row]:
        grid = self._grid
        style, gap = grid.style(12, self._palette.muted), grid.px(8) if grid.roomy else 1
        numbered = enumerate(notes, _NOTE)
        return [line for number, note in numbered for line in self._lines(note, style, number, gap)]

    def _pin_labels(self) -> list[str]:
        """Numbers, unless the choices have those. None unless the list is of just these places."""
        pins = self._sketch.pins if self._sketch else ()
        listed = zip(pins, self._items, strict=False)
        if not 1 < len(pins) <= len(self._items) or any(p.name not in item for p, item in listed):
            return []
        if self._reply.choices:
            return list(ascii_uppercase[: len(pins)])
        return [str(number + 1) for number in range(len(pins))]

    def _rows(self, headline_size: int, detail_size: int, items: list[str]) -> list[Row]:
        grid, palette, reply = self._grid, self._palette, self._reply
        detail = grid.style(detail_size, palette.text)
        lines: list[Line] = []
        for number, item in enumerate(items):
            badge = "".join(self.labels[number : number + 1])
            is_apart = not number or number == len(self.labels)  # from the headline, or the list
            gap = grid.px(detail_size // 3) if is_apart else int(grid.roomy)
            item = item.rstrip(";.") if badge else item
            lines += self._lines(item, detail, _DETAIL + number, gap, badge)
        chips = self._choices(detail)
        headline = self._headline(grid.style(headline_size, palette.ink, bold=True))
        lines = highlighted(lines, reply.marked) if reply.marked else lines
        if reply.kind is ReplyKind.CLARIFY and not grid.roomy:  # how to choose can wait
            return [*headline, *chips, *lines]
        return [*headline, *lines, *chips]

    def _headline(self, style: Style) -> Iterator[Row]:
        grid, indent, icon = self._grid, self._icon_room(style), self._icon()
        texts = style.wrap(self._reply.answer, self._area.measure - indent)
        lines = [Line(text, style, _HEADLINE, indent=indent) for text in texts]
        if grid.roomy and self._sketch and (way := maps.way_in_words(self._sketch)):
            bold = grid.style(14, self._palette.accent, bold=True)
            texts = bold.wrap(way, self._area.measure - indent)
            lines += [Line(text, bold, _WAY, indent=indent) for text in texts]
        beside = min((self._area.bottom - self._area.top) // style.line_height, 3) if icon else 0
        if icon:
            yield Heading(lines[:beside], icon, self._icon_side(style))
        yield from lines[beside:]

    def _icon(self) -> Icon | None:
        if (sketch := self._sketch) and maps.points_the_way(sketch):
            return lambda canvas, centre, radius: maps.draw_pointer(canvas, sketch, centre, radius)
        return _query if self._reply.kind in (ReplyKind.UNKNOWN, ReplyKind.UNHEARD) else None

    def _icon_side(self, headline: Style) -> int:
        if self._sketch:
            return self._grid.px(52) if self._grid.roomy else 27
        return headline.line_height

    def _icon_room(self, headline: Style) -> int:
        return self._icon_side(headline) + self._grid.px(10) if self._icon() else 0

    def _lines(
        self, text: str, style: Style, paragraph: int, gap: int, badge: str = ""
    ) -> list[Line]:
        indent = round(style.pixels * (1.2 if style.crisp else 1.45)) if badge else 0
        return [
            Line(line, style, paragraph, 0 if number else gap, indent, "" if number else badge)
            for number, line in enumerate(style.wrap(text, self._area.measure - indent))
        ]

    def _suggestion(self, page: list[Row]) -> list[Line]:
        if not (question := self._reply.suggestion):
            return []
        grid, text = self._grid, wording()["reply"]["suggestion"].format(question=question)
        lines = self._lines(text, grid.style(12, self._palette.muted), _SUGGESTION, grid.px(8))
        return lines if len(self._paginate([*page, *lines])) == 1 else []

    def _paginate(self, rows: list[Row], reserved: int = 0) -> list[list[Row]]:
        """An item of a list or a note is not split, if a page can hold it."""
        pages: list[list[Row]] = [[]]
        full = self._area.bottom - self._area.top
        room = full - reserved
        for _, same in groupby(rows, lambda row: getattr(row, "paragraph", id(row))):
            first = (together := list(same))[0]
            is_short = isinstance(first, Line) and (
                first.badge or _NOTE <= first.paragraph < _DETAIL
            )
            if is_short and room < sum(row.gap + row.height for row in together) <= full:
                room = 0
            for row in together:
                if row.gap + row.height > room and pages[-1]:
                    row, room = replace(row, gap=0), full
                    pages.append([])
                pages[-1].append(row)
                room -= row.gap + row.height
        return pages


def _without_invitation(reply: Reply) -> tuple[str, str]:
    """What follows a list that has choices invites one, and belongs beside them."""
    last = _LAST_SENTENCE.search(reply.detail)
    if last and reply.choices and reply.kind is ReplyKind.ANSWER and "); " in reply.detail:
        return reply.detail[: last.start()].strip(), last[0]
    return reply.detail, ""


def _offers_choices(row: Row) -> bool:
    return isinstance(row, Chips) or (isinstance(row, Line) and row.paragraph == _INVITATION)


def _has_headline(page: list[Row]) -> bool:
    return any(
        isinstance(row, Heading) or (isinstance(row, Line) and row.paragraph == _HEADLINE)
        for row in page
    )


def _query(canvas: Canvas, centre: complex, radius: float) -> None:
    icons.badge(canvas, centre, radius * 0.9, "?", canvas.palette.accent)
