"""A sketch as an arrow, a map and a QR code."""

import cmath
import math
from collections.abc import Sequence
from functools import lru_cache

import segno
from PIL import Image, ImageDraw

from firmware_app.messages import Point
from firmware_app.messages.sketch import Sketch
from firmware_app.screen import icons
from firmware_app.screen.canvas import AMBER, BLUE, WHITE, Canvas, wording

Box = tuple[int, int, int, int]  # left, top, width and height

_ROADS = (("#32465f", 1.0), ("#4a627f", 2.0), ("#7189a6", 3.0))  # colour and width, by rank
_LEAST_SPAN_M = 120
_AT_HAND_M = 15  # nearer than this, a position is too rough to point at
_SMOOTHING = 2
_QUIET_MODULES = 2


def points_the_way(sketch: Sketch) -> bool:
    return sketch.from_here and len(sketch.pins) == 1 and abs(sketch.pins[0].offset) >= _AT_HAND_M


def way_in_words(sketch: Sketch) -> str:
    """Empty unless the kiosk knows which way it faces."""
    if sketch.facing is None or not points_the_way(sketch):
        return ""
    ways: list[str] = wording()["map"]["ways"]
    turn = cmath.phase(_on_screen(sketch, sketch.pins[0].offset) * 1j)
    return ways[round(turn / math.tau * len(ways)) % len(ways)]


def draw_pointer(canvas: Canvas, sketch: Sketch, centre: complex, radius: float) -> None:
    way = _on_screen(sketch, sketch.pins[0].offset)
    draw = icons.compass if sketch.facing is None else icons.arrow
    draw(canvas, centre, radius, way / abs(way))


def draw_map(canvas: Canvas, sketch: Sketch, labels: Sequence[str], box: Box) -> None:
    """Up is the way that the visitor looks, if that is known, and otherwise north."""
    grid, (left, top, width, height) = canvas.grid, box
    spots = [0j, *(_on_screen(sketch, pin.offset) for pin in sketch.pins)]
    xs, ys = [each.real for each in spots], [each.imag for each in spots]
    edge = grid.px(60) if grid.roomy else 18
    scale = min(
        max(width - edge, 1) / max(max(xs) - min(xs), _LEAST_SPAN_M),
        max(height - edge * 1.15, 1) / max(max(ys) - min(ys), _LEAST_SPAN_M),
    )
    middle = complex(max(xs) + min(xs), max(ys) + min(ys)) / 2
    origin = complex(width, height) / 2 - middle * scale
    canvas.image.paste(_streets(canvas, sketch, (width, height), origin, scale), (left, top))
    here, *pins = (complex(left, top) + origin + spot * scale for spot in spots)
    if grid.roomy:
        _draw_legend(canvas, sketch, box, scale)
    _draw_marks(canvas, sketch, here, pins, labels)


def draw_code(canvas: Canvas, destination: Point, left: int, top: int, side: int) -> None:
    """Opens the place in a phone's own maps, which needs no roaming."""
    modules = _modules(destination)
    zoom = max(side // (modules.width + (2 * _QUIET_MODULES if canvas.grid.roomy else 2)), 1)
    code = modules.resize((modules.width * zoom,) * 2, Image.Resampling.NEAREST)
    canvas.draw.rectangle((left, top, left + side - 1, top + side - 1), WHITE)
    inset = (side - code.width) // 2
    canvas.image.paste(code, (left + inset, top + inset))


@lru_cache(16)
def _modules(point: Point) -> Image.Image:
    position = f"{point.lat:.5f},{point.lon:.5f}"
    # A fixed mask, since trying all eight takes longer than drawing the rest of the screen.
    rows = segno.make_qr(f"geo:{position}?q={position}", error="L", mask=2).matrix
    shades = bytes(0 if dark else 255 for row in rows for dark in row)
    return Image.frombytes("L", (len(rows),) * 2, shades).convert("1")


def _on_screen(sketch: Sketch, offset: complex) -> complex:
    return (offset * cmath.rect(1, math.radians(sketch.facing or 0))).conjugate()


def _streets(
    canvas: Canvas, sketch: Sketch, size: tuple[int, int], origin: complex, scale: float
) -> Image.Image:
    grid = canvas.grid
    fine = _SMOOTHING if grid.roomy else 1
    image = Image.new(canvas.image.mode, (size[0] * fine, size[1] * fine), canvas.palette.panel)
    draw, turn = ImageDraw.Draw(image), _on_screen(sketch, 1) * scale * fine
    # The smaller the scale, the fewer roads can be told apart.
    least_rank = sum(scale < least for least in ((0.1, 0.05) if grid.roomy else (1, 0.06)))
    thinning = min(max(scale * 3, 0.6), 1.4)
    for rank, (colour, weight) in list(enumerate(_ROADS))[least_rank:]:
        pen = (colour, grid.px(weight * fine * thinning)) if grid.roomy else (WHITE, 1)
        for road in (each for each in sketch.roads if each.rank == rank):
            line = [origin * fine + offset.conjugate() * turn for offset in road.course]
            draw.line([(each.real, each.imag) for each in line], *pen)
    return image.reduce(fine) if grid.roomy else image


def _draw_marks(
    canvas: Canvas, sketch: Sketch, here: complex, pins: list[complex], labels: Sequence[str]
) -> None:
    grid, palette = canvas.grid, canvas.palette
    radius, rim = (grid.px(8), grid.px(1.5)) if grid.roomy else (5.5 if labels else 4, 2)
    if len(pins) == 1 and grid.roomy:
        dots = int(abs(pins[0] - here) / grid.px(8))
        for dot in range(1, dots):
            icons.disc(canvas, here + (pins[0] - here) * dot / dots, grid.px(2), palette.accent)
    icons.disc(canvas, here, radius * 0.7 + rim, palette.ink if grid.roomy else palette.ground)
    icons.disc(canvas, here, radius * 0.7, BLUE if grid.roomy else palette.ink)
    if grid.roomy:
        reach, onward = grid.px(21), cmath.rect(1, cmath.phase(pins[0] - here))
        inward = math.copysign(1, onward.real)  # the map's credit is below, so that comes last
        sides = (here + reach * side for side in (inward, -0.75j, 0.75j))
        taken = [*pins, here + reach * onward]
        at = max(sides, key=lambda side: min(grid.px(16), *(abs(side - each) for each in taken)))
        _caption(canvas, at, wording()["map"]["here"], palette.ink, 0.5)
    for index, pin in reversed(list(enumerate(_spread(pins, here, radius * 1.8)))):
        icons.disc(canvas, pin, radius + rim, palette.ground)
        if labels:
            icons.badge(canvas, pin, radius, labels[index], palette.accent)
        else:
            icons.disc(canvas, pin, radius, palette.accent)
            icons.disc(canvas, pin, radius * 0.45, palette.ground)


def _spread(pins: list[complex], here: complex, apart: float) -> list[complex]:
    """Neighbours are nudged apart, so that each label can be read."""
    placed = [here]
    for pin in pins:
        rings = (pin + cmath.rect(apart * step / 24, step * 2.4) for step in range(48))
        placed.append(next((at for at in rings if all(abs(at - p) >= apart for p in placed)), pin))
    return placed[1:]


def _draw_legend(canvas: Canvas, sketch: Sketch, box: Box, scale: float) -> None:
    grid, muted, words = canvas.grid, canvas.palette.muted, wording()["map"]
    left, top, width, height = box
    inset, low = grid.px(6), top + height - grid.px(9)
    most_m = width / 4 / scale
    power = 10 ** math.floor(math.log10(most_m))
    metres = max(step * power for step in (1, 2, 5) if step * power <= most_m)
    unit, length = ("metres", metres) if metres < 1000 else ("kilometres", metres / 1000)
    bar = top + grid.px(18)
    canvas.draw.rectangle((left + inset, bar, left + inset + metres * scale, bar + 1), muted)
    label = words[unit].format(length=length)
    _caption(canvas, complex(left + inset, top + grid.px(10)), label, muted, 0)
    if sketch.roads:
        _caption(canvas, complex(left + width - inset, low), words["credit"], muted, 1)
    north, rose = _on_screen(sketch, 1j), complex(left + width - grid.px(15), top + grid.px(15))
    icons.disc(canvas, rose, grid.px(12), canvas.palette.ground)
    canvas.shape([rose + north * grid.px(12) * at for at in (1.1, 0.55 + 0.4j, 0.55 - 0.4j)], AMBER)
    canvas.label(rose - north * grid.px(1), words["north"], grid.style(10, WHITE, bold=True))


def _caption(canvas: Canvas, at: complex, text: str, colour: str, align: float) -> None:
    style = canvas.grid.style(10, colour, bold=align == 0.5)
    left, top = at.real - align * style.width(text), round(at.imag) - style.line_height // 2
    box = (left - 2, top, left + style.width(text) + 1, top + style.line_height)
    canvas.draw.rectangle(box, canvas.palette.panel)
    canvas.write(left, top, [text], style)
