"""Small pictures. Each is given its centre and its radius."""

import cmath
from collections.abc import Iterable

from firmware_app.screen.canvas import AMBER, GREEN, Canvas, wording
from firmware_app.screen.typesetting import Style

_CIRCLE = [cmath.rect(1, cmath.tau * step / 48) for step in range(48)]
_ARROW = (1, 0.1 + 0.8j, 0.1 + 0.3j, -0.9 + 0.3j, -0.9 - 0.3j, 0.1 - 0.3j, 0.1 - 0.8j)
_SIGN = (-0.5, 0.94, 1.22 + 0.28j, 0.94 + 0.56j, -0.5 + 0.56j)


def disc(canvas: Canvas, centre: complex, radius: float, colour: str) -> None:
    _place(canvas, _CIRCLE, centre, radius, colour)


def badge(canvas: Canvas, centre: complex, radius: float, text: str, colour: str) -> None:
    disc(canvas, centre, radius, colour)
    size, roomy = max(round(radius * (1.45 if len(text) == 1 else 1.15)), 9), canvas.grid.roomy
    canvas.label(centre, text, Style(size, canvas.palette.ground, roomy or size > 9, not roomy))


def arrow(canvas: Canvas, centre: complex, radius: float, way: complex) -> None:
    """`way` is a step of length 1 on the screen."""
    palette = canvas.palette
    if canvas.grid.roomy:
        disc(canvas, centre, radius, palette.accent)
        _place(canvas, _ARROW, centre, way * radius * 0.7, palette.ground)
    else:
        _place(canvas, _ARROW, centre, way * radius, palette.accent)


def compass(canvas: Canvas, centre: complex, radius: float, way: complex) -> None:
    """For a kiosk that does not know which way it faces: north is marked, and is up."""
    palette, roomy = canvas.palette, canvas.grid.roomy
    style = Style(max(round(radius * 0.5), 9), palette.ink, roomy, not roomy)
    dial = radius - style.pixels * 0.45
    middle = centre + (radius - dial) * 1j
    disc(canvas, middle, dial, palette.muted)
    disc(canvas, middle, dial - max(radius / 16, 1), palette.panel)
    north = middle - dial * 1j - (0 if roomy else 1j)
    disc(canvas, north, style.pixels * 0.62, palette.ground)
    needle = (1, -0.7 + 0.62j, -0.35, -0.7 - 0.62j)
    _place(canvas, needle, middle, way * dial * 0.66, palette.accent)
    canvas.label(north, wording()["map"]["north"], style)


def warning(canvas: Canvas, centre: complex, radius: float, colour: str, ground: str) -> None:
    _place(canvas, (-0.9j, 1.05 + 0.9j, -1.05 + 0.9j), centre, radius, colour)
    for top, bottom in ((-0.3j, 0.3j), (0.48j, 0.72j)):
        _place(
            canvas, (top - 0.12, top + 0.12, bottom + 0.12, bottom - 0.12), centre, radius, ground
        )


def signpost(canvas: Canvas, centre: complex, radius: float) -> None:
    post = (-0.09 - 1j, 0.09 - 1j, 0.09 + 1j, -0.09 + 1j)
    _place(canvas, post, centre, radius, canvas.palette.muted)
    for way, drop, colour in ((1, -0.78j, GREEN), (-1, 0.46j, AMBER)):
        shade = colour if canvas.grid.roomy else canvas.palette.ink
        _place(canvas, _SIGN, centre + drop * radius, way * radius, shade)


def _place(
    canvas: Canvas, outline: Iterable[complex], centre: complex, scale: complex, colour: str
) -> None:
    canvas.shape([centre + corner * scale for corner in outline], colour)
