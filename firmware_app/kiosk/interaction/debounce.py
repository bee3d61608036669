"""The button's level, cleaned of bounce."""

BOUNCE_S = 0.04  # after an edge, the level is ignored for this long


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
