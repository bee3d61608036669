"""Every screen of the kiosk, at any size."""

from firmware_app.language.abuse import masked
from firmware_app.messages import Reply
from firmware_app.messages.sketch import Sketch
from firmware_app.screen import icons
from firmware_app.screen.canvas import AMBER, BLUE, GREEN, RED, Canvas, Frame, Grid, wording
from firmware_app.screen.pages import Pages
from firmware_app.screen.typesetting import Style

METER_BARS = 12

_Block = tuple[list[str], Style]


class Screens:
    def __init__(self, size: tuple[int, int], tap: bool = False) -> None:
        """With `tap`, a press starts a question and need not be held."""
        self._grid, self._tap = Grid(size), tap

    def idle(self, turn: int, wake_phrase: str = "", examples: tuple[str, ...] = ()) -> Frame:
        """Each `turn` has the next example, and moves a little, so that nothing burns in."""
        grid, words = self._grid, wording()["idle"]
        canvas = Canvas(grid, palette := grid.palette(GREEN))
        questions = examples or words["examples"]
        example = wording()["reply"]["heard"].format(heard=questions[turn % len(questions)])
        press = wording()["press"]["tap" if self._tap else "hold"]
        invitation = words["wake_prompt" if wake_phrase else "prompt"]
        invitation = invitation.format(phrase=wake_phrase, press=press)
        invitation = invitation[0].upper() + invitation[1:]
        drift = self._drift(turn)
        x, room = grid.width / 2 + drift.real, grid.measure - 2 * grid.px(3)
        title = grid.style(44 if grid.roomy else 32, palette.ink, bold=True)
        prompt, quiet = grid.style(19, palette.accent, grid.roomy), grid.style(16, palette.text)
        blocks = [
            (
                [line for part in invitation.splitlines() for line in prompt.wrap(part, room)],
                prompt,
            ),
            (quiet.wrap(example, room - grid.px(20)), quiet),
        ]
        gap, spare = grid.px(18), grid.height - title.line_height - 2 * grid.px(3)
        fitting = [block for block in blocks if _height([block]) + gap <= spare] or blocks[:1]
        if not grid.roomy or _height(fitting) + 3 * gap > spare:  # they take turns
            fitting = [fitting[turn % len(fitting)]]
        y = (spare - _height(fitting) - gap * len(fitting)) * 2 // 5 + grid.px(3) + int(drift.imag)
        y = max(y, 0)
        radius = title.pixels * 0.55
        left = x - (title.width(words["title"]) + radius * 3.2) / 2
        icons.signpost(canvas, complex(left + radius * 1.25, y + title.line_height / 2), radius)
        y = canvas.write(left + radius * 3.2, y, [words["title"]], title) + gap * 2 // 3
        for lines, style in fitting:
            if style is quiet and grid.roomy:
                half, pad = max(map(style.width, lines)) / 2 + grid.px(10), grid.px(8)
                box = (x - half, y, x + half, y + len(lines) * style.line_height + 2 * pad)
                canvas.draw.rounded_rectangle(box, grid.px(12), palette.panel)
                y += pad
            y = canvas.write(x, y, lines, style, 0.5) + gap
        return canvas.frame(words["title"], *invitation.splitlines(), example)

    def listening(self, text: str, bars: int, woken: bool = False) -> Frame:
        """`bars` of the level meter are lit."""
        grid, words = self._grid, wording()["listening"]
        shown = masked(text) or words["prompt"]
        canvas, band = self._live_text(words["title"], BLUE, shown, bright=bool(text))
        step, middle = grid.px(9) if grid.roomy else 4, (band - grid.px(3)) // 2
        for bar in range(METER_BARS):
            x = grid.width - grid.margin - (METER_BARS - bar) * step + step // 3
            reach = (0.25 + 0.4 * bar / METER_BARS) * middle * (1 if grid.roomy else 1.3)
            reach = round(reach) if bar < bars else grid.px(1) * grid.roomy
            box = (x, middle - reach, x + step * 2 // 3 - 1, middle + reach)
            canvas.draw.rectangle(box, canvas.palette.accent)
        canvas.footer(words["wake_hint" if woken or self._tap else "hint"])
        return canvas.frame(words["title"], shown)

    def thinking(self, text: str) -> Frame:
        title, shown = wording()["thinking"]["title"], masked(text)
        return self._live_text(title, AMBER, shown, bright=False)[0].frame(title, shown)

    def reply(self, reply: Reply, sketch: Sketch | None = None, back: bool = False) -> Pages:
        """With `back`, a tap on the last page returns to the reply before."""
        return Pages(self._grid, reply, sketch, back)

    def fault(self, cause: str, turn: int = 0) -> Frame:
        """It may stand for days, so it has no fixed band and moves with each `turn`."""
        grid, words = self._grid, wording()["fault"]
        canvas = Canvas(grid, palette := grid.palette(RED))
        headline, advice, _ = words[cause]
        drift, room = self._drift(turn), grid.measure - 2 * grid.px(3)
        x, gap = grid.width / 2 + drift.real, grid.px(10)
        bold = grid.style(26 if grid.roomy else 22, palette.ink, bold=True)
        plain = grid.style(16, palette.text)
        blocks = [(bold.wrap(headline, room), bold), (plain.wrap(advice, room), plain)]
        if _height(blocks) + 3 * gap > grid.height:  # they take turns
            blocks = [blocks[turn % 2]]
        spare = grid.height - _height(blocks) - gap * (len(blocks) - 1)
        side = min(grid.px(52) if grid.roomy else 18, spare - 3 * gap)
        side = side if side >= 14 else -gap
        y = (spare - side - gap) // 2 + int(drift.imag)
        if side > 0:
            centre = complex(x, y + side / 2)
            icons.warning(canvas, centre, side / 2, palette.accent, palette.ground)
        y += side + gap
        for lines, style in blocks:
            y = canvas.write(x, y, lines, style, 0.5) + gap
        return canvas.frame(words["title"], headline, advice)

    def flagged(self, frame: Frame, cause: str, in_words: bool = False) -> Frame:
        """The frame with a warning for staff: a strip of words, or a corner that hides nothing."""
        grid, words = self._grid, wording()["fault"]
        canvas = Canvas(grid, palette := grid.palette(AMBER), over=frame.image)
        _, advice, brief = words[cause]
        if in_words:
            style = grid.style(12, palette.ground, bold=grid.roomy)
            flag = advice if style.width(advice) <= grid.measure else brief
            top = grid.height - style.line_height - grid.px(4) * grid.roomy
            canvas.draw.rectangle((0, top, grid.width, grid.height), palette.accent)
            canvas.write(grid.width / 2, top + grid.px(2) * grid.roomy, [flag], style, 0.5)
        else:  # a folded corner
            corner, side = complex(grid.width, 0), grid.px(20) if grid.roomy else 6
            canvas.shape([corner, corner - side, corner + side * 1j], palette.accent)
        return canvas.frame(*frame.text.split("\n"), advice)

    def _drift(self, turn: int) -> complex:
        return complex(turn % 3 - 1, turn // 3 % 3 - 1) * self._grid.px(3)

    def _live_text(self, title: str, accent: str, text: str, bright: bool) -> tuple[Canvas, int]:
        """The latest lines, if not all fit. Also returns the height of the band."""
        grid = self._grid
        canvas = Canvas(grid, palette := grid.palette(accent))
        heading = grid.style(18, palette.accent, bold=True)
        band = heading.line_height + (grid.px(17) if grid.roomy else 3)
        canvas.band(band)
        canvas.write(grid.margin, grid.px(7) if grid.roomy else 0, [title], heading)
        y, colour = band + grid.px(12), palette.ink if bright else palette.muted
        style = grid.style(27, colour, bold=True) if grid.roomy else grid.style(24, colour)
        fitting = (grid.bottom - y) // style.line_height
        canvas.write(grid.margin, y, style.wrap(text, grid.measure)[-fitting:], style)
        return canvas, band


def _height(blocks: list[_Block]) -> int:
    return sum(len(lines) * style.line_height for lines, style in blocks)
