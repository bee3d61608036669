"""The button's level, cleaned of bounce."""

from firmware_app.speech.audio import LONGEST_QUESTION_S

BOUNCE_S = 0.04  # after an edge, the level is ignored for this long
HELD_TOO_LONG_S = LONGEST_QUESTION_S + 2


class DebouncedButton:
    def __init__(self) -> None:
        self.down = False
        self._since = -BOUNCE_S

    def moved(self, down: bool, now: float) -> bool:
        """Takes the level, as often as it is read. The first edge acts, so bounce costs no time."""
        if down == self.down or now - self._since < BOUNCE_S:
            return False
        self.down, self._since = down, now
        return True

    def stuck(self, now: float) -> bool:
        return self.down and now - self._since > HELD_TOO_LONG_S
