"""Which screen goes with which state."""

import math
from functools import lru_cache

from firmware_app.kiosk.states import TAP_S, Fault, Idle, Listening, Showing, State, Thinking
from firmware_app.screen.canvas import Frame
from firmware_app.screen.screens import METER_BARS, Screens

_EXAMPLE_S = 8
_PATIENCE_S = 0.25  # a reply that comes sooner needs no "one moment"
_METER_DB = 48


class View:
    """An unchanged screen is the very same frame, so it is neither drawn nor sent again."""

    def __init__(self, screens: Screens, wake_phrase: str) -> None:
        self._wake_phrase = wake_phrase
        self._idle = lru_cache(1)(screens.idle)
        self._listening = lru_cache(1)(screens.listening)
        self._thinking = lru_cache(1)(screens.thinking)
        self._fault = lru_cache(1)(screens.fault)

    def frame(self, state: State, now: float) -> Frame | None:
        """None leaves the screen as it is."""
        age = now - state.since
        match state:
            case Idle():
                return self._idle(int(age // _EXAMPLE_S), self._wake_phrase)
            case Listening(interrupted=Showing(takes_taps=True), woken=False) if age < TAP_S:
                return None
            case Listening(utterance=utterance, woken=woken):
                decibels = 20 * math.log10(max(utterance.level, 1e-6))
                bars = max(round(METER_BARS * (1 + decibels / _METER_DB)), 0)
                return self._listening(utterance.text, bars, woken)
            case Thinking(text=text):
                return self._thinking(text) if age >= _PATIENCE_S else None
            case Showing(outcome=outcome, page=page, picked=picked):
                return outcome.pages.frame(page, picked)
            case Fault(cause=cause):
                return self._fault(cause)
