"""Which screen goes with which state."""

import math
from functools import lru_cache

from firmware_app.kiosk.health.faults import Cause
from firmware_app.kiosk.interaction.states import (
    Fault,
    Idle,
    Listening,
    Showing,
    State,
    Thinking,
    Until,
)
from firmware_app.screen.canvas import Frame
from firmware_app.screen.screens import METER_BARS, Screens

_TURN_S = 8  # between examples, and between the small moves that prevent burn-in
_PATIENCE_S = 0.25  # a reply that comes sooner needs no "one moment"
_METER_DB = 48


class View:
    """An unchanged screen is the very same frame, so it is neither drawn nor sent again."""

    def __init__(self, screens: Screens, wake_phrase: str) -> None:
        self._screens, self._wake_phrase = screens, wake_phrase
        self._idle = lru_cache(1)(screens.idle)
        self._listening = lru_cache(1)(screens.listening)
        self._thinking = lru_cache(1)(screens.thinking)
        self._fault = lru_cache(1)(screens.fault)
        self._flagged: tuple[Frame, Cause, Frame] | None = None

    def frame(
        self,
        state: State,
        now: float,
        examples: tuple[str, ...],
        fault: Cause | None,
        can_hear: bool,
    ) -> Frame | None:
        """None leaves the screen as it is. A `fault` that stops nothing gets one line."""
        frame = self._plain(state, now, examples, self._wake_phrase if can_hear else "")
        if not (frame and fault) or isinstance(state, Fault) or fault is Cause.ANSWERING:
            return frame
        if not (self._flagged and self._flagged[0] is frame and self._flagged[1] is fault):
            listening_in_vain = isinstance(state, Listening) and fault is Cause.BUTTON
            in_words = isinstance(state, Idle) or listening_in_vain
            self._flagged = frame, fault, self._screens.flagged(frame, fault, in_words)
        return self._flagged[2]

    def _plain(
        self, state: State, now: float, examples: tuple[str, ...], phrase: str
    ) -> Frame | None:
        age = now - state.since
        match state:
            case Idle():
                return self._idle(int(age // _TURN_S), phrase, examples)
            case Listening() if state.may_be_paging(now):
                return None
            case Listening(utterance=utterance, until=until):
                decibels = 20 * math.log10(max(utterance.level, 1e-6))
                bars = max(round(METER_BARS * (1 + decibels / _METER_DB)), 0)
                return self._listening(utterance.text, bars, until is Until.SILENCE)
            case Thinking(text=text):
                return self._thinking(text) if age >= _PATIENCE_S else None
            case Showing(outcome=outcome, page=page, picked=picked):
                return outcome.pages.frame(page, picked)
            case Fault(cause=cause):
                return self._fault(cause, int(age // _TURN_S))
