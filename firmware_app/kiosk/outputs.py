"""What the visitor sees and hears: the display, the light and the speaker follow the state."""

from datetime import datetime

from firmware_app.hardware.light import Signal
from firmware_app.kiosk.interaction.states import Fault, Idle, Listening, Showing, State, Thinking
from firmware_app.kiosk.interaction.utterance import Utterance
from firmware_app.kiosk.parts import Parts
from firmware_app.screen.canvas import Frame

_REDRAW_S = 1.0
_SIGNALS = {Listening: Signal.LISTENING, Thinking: Signal.THINKING, Fault: Signal.FAULT}


class Outputs:
    def __init__(self, parts: Parts) -> None:
        self.frame: Frame | None = None  # what the display has, or ought to have
        self.display_fault = ""
        self._parts = parts
        self._sent: Frame | None = None
        self._redraw_at = 0.0
        self._chimed_for: Utterance | None = None
        self._read_out: Showing | None = None

    def draw(self, frame: Frame | None, state: State, now: float) -> None:
        """With no `frame`, the screen stays as it is."""
        display = self._parts.display
        self.frame = frame or self.frame
        if now < self._redraw_at:
            return
        try:
            if self.frame and self.frame is not self._sent:
                display.show(self.frame.image, self.frame.text)
                self._sent = self.frame
            deserted_s = now - state.since if isinstance(state, Idle | Fault) else 0
            display.rest(deserted_s, keep_lit=isinstance(state, Fault))
        except BrokenPipeError:
            raise  # a terminal that has gone does not come back
        except OSError as error:
            self._sent, self._redraw_at = None, now + _REDRAW_S
            self.display_fault = f"The display is not working: {error}"
        else:
            self.display_fault = ""

    def signal(self, state: State, now: float, local_time: datetime | None) -> None:
        light, speaker = self._parts.light, self._parts.speaker
        light.set(Signal.FAULT if self.display_fault else _SIGNALS.get(type(state), Signal.READY))
        speaker.tick(local_time)
        if self._read_out and state is not self._read_out:
            self._read_out = None
            speaker.stop()
        if not isinstance(state, Listening):
            self._chimed_for = None  # and so its audio is let go
        elif state.utterance is not self._chimed_for and not state.may_be_paging(now):
            self._chimed_for = state.utterance
            speaker.chime()

    def read_out(self, state: Showing) -> None:
        """Until the state changes, as it does at any press."""
        self._read_out = state
        self._parts.speaker.say(state.outcome.reply)
