"""Every screen of the kiosk, at any size."""

from firmware_app.messages import Reply
from firmware_app.messages.sketch import Sketch
from firmware_app.screen.canvas import (
    AMBER,
    BLUE,
    GREEN,
    MUTED,
    NIGHT,
    PALE,
    RED,
    WHITE,
    Canvas,
    Frame,
    Grid,
    wording,
)
from firmware_app.screen.pages import Pages

METER_BARS = 12


class Screens:
    def __init__(self, size: tuple[int, int], tap: bool = False) -> None:
        self._grid = Grid(size)

    def idle(
        self, turn: int, wake_phrase: str = "", examples: tuple[str, ...] = (), notice: str = ""
    ) -> Frame:
        """Each `turn` has the next example, and moves a little, so that nothing burns in."""
        grid, canvas, words = self._grid, Canvas(self._grid), wording()["idle"]
        example = words["examples"][turn % len(words["examples"])]
        example = wording()["reply"]["heard"].format(heard=example)
        invitation = words["wake_prompt" if wake_phrase else "prompt"].format(phrase=wake_phrase)
        prompt, quiet = grid.style(20, GREEN, bold=True), grid.style(16, MUTED)
        lines = [
            line for part in invitation.splitlines() for line in prompt.wrap(part, grid.measure)
        ]
        extra = (len(lines) - 1) * prompt.line_height if grid.roomy else 0
        x = grid.width // 2 + grid.px(3) * (turn % 3 - 1)
        y = max((grid.height - grid.px(200) - extra) // 2, grid.px(3))
        y += grid.px(3) * (turn // 3 % 3 - 1)
        if grid.roomy:
            self._signpost(canvas, x, y)
            y += grid.px(72)
        y = canvas.write(x, y, [words["title"]], grid.style(44, WHITE, bold=True), "m")
        y = canvas.write(x, y + grid.px(2), lines, prompt, "m") + grid.px(8 if extra else 20)
        lines = quiet.wrap(example, grid.measure)
        if grid.roomy and y + len(lines) * quiet.line_height <= grid.height:
            canvas.write(x, y, lines, quiet, "m")
        return canvas.frame(words["title"], *invitation.splitlines(), example)

    def listening(self, text: str, bars: int, woken: bool = False) -> Frame:
        """`bars` of the level meter are lit."""
        grid, words = self._grid, wording()["listening"]
        canvas = self._live_text(words["title"], BLUE, text or words["prompt"], bool(text))
        step, middle = grid.px(9), grid.px(19 if grid.roomy else 22)
        for bar in range(METER_BARS):
            x = grid.width - grid.margin - (METER_BARS - bar) * step + step // 3
            reach = grid.px(3 + bar * 0.7)
            box = (x, middle - reach, x + step * 2 // 3 - 1, middle + reach)
            canvas.draw.rectangle(box, BLUE if bar < bars else NIGHT)
        canvas.footer(words["wake_hint" if woken else "hint"])
        return canvas.frame(words["title"], text or words["prompt"])

    def thinking(self, text: str) -> Frame:
        title = wording()["thinking"]["title"]
        return self._live_text(title, AMBER, text, False).frame(title, text)

    def reply(self, reply: Reply, sketch: Sketch | None = None, back: bool = False) -> Pages:
        return Pages(self._grid, reply)

    def fault(self, cause: str, turn: int = 0) -> Frame:
        grid, words = self._grid, wording()["fault"]
        canvas, y = self._titled(words["title"], RED)
        headline, advice = grid.style(28, WHITE, bold=True), grid.style(17, PALE)
        for text, style in zip(words[cause], (headline, advice), strict=True):
            y = canvas.write(grid.margin, y, style.wrap(text, grid.measure), style) + grid.px(8)
        return canvas.frame(words["title"], *words[cause])

    def flagged(self, frame: Frame, cause: str) -> Frame:
        return Frame(frame.image, f"{frame.text}\n{wording()['fault'][cause][1]}")

    def _titled(self, title: str, colour: str) -> tuple[Canvas, int]:
        """Also returns the y at which the body starts."""
        grid, canvas = self._grid, Canvas(self._grid)
        style = grid.style(18, colour, bold=True)
        height = style.line_height + grid.px(19 if grid.roomy else 6)
        canvas.band(height, colour)
        canvas.write(grid.margin, grid.px(8) if grid.roomy else 0, [title], style)
        return canvas, height + grid.px(14 if grid.roomy else 1)

    def _live_text(self, title: str, colour: str, text: str, bright: bool) -> Canvas:
        """The latest lines, if not all fit."""
        grid = self._grid
        canvas, y = self._titled(title, colour)
        style = grid.style(27, WHITE if bright else MUTED, bold=True)
        fitting = (grid.bottom - y) // style.line_height
        canvas.write(grid.margin, y, style.wrap(text, grid.measure)[-fitting:], style)
        return canvas

    def _signpost(self, canvas: Canvas, x: int, y: int) -> None:
        unit = self._grid.px(60) / 60
        post = (x - 3 * unit, y, x + 3 * unit, y + 64 * unit)
        canvas.draw.rounded_rectangle(post, self._grid.px(2), MUTED)
        arm = ((-16, 0), (30, 0), (39, 9), (30, 18), (-16, 18))
        for way, top, colour in ((1, 7, GREEN), (-1, 29, AMBER)):
            corners = [(x + way * dx * unit, y + (top + dy) * unit) for dx, dy in arm]
            canvas.draw.polygon(corners, colour)
