"""The loop that joins the hardware to the state machine."""

import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from datetime import datetime
from typing import Any

from firmware_app.hardware.button import EnterKey
from firmware_app.hardware.clock import Time
from firmware_app.kiosk.answerer import Answerer
from firmware_app.kiosk.health.faults import Cause, Faults, log_changes, present
from firmware_app.kiosk.health.reply_stats import ReplyStats
from firmware_app.kiosk.interaction.machine import Machine
from firmware_app.kiosk.interaction.states import Fault, Listening, Showing, Thinking
from firmware_app.kiosk.interaction.wake_listener import WakeListener
from firmware_app.kiosk.outputs import Outputs
from firmware_app.kiosk.parts import Parts
from firmware_app.kiosk.view import View
from firmware_app.kiosk.worker import Job, Worker
from firmware_app.messages import Context, Samples
from firmware_app.screen.canvas import wording
from firmware_app.screen.screens import Screens
from firmware_app.speech.activity import VoiceActivity
from firmware_app.speech.wake.phrase import Phrase

_TICK_S = 0.02  # the longest wait; a button's edge or a finished job ends it sooner
_RESTING_TICK_S = 0.1  # while nobody is speaking to it, as waking up is most of what the loop costs
_CLOCK_S = 1
_EXCUSED_S = 10
_STUCK = "The button is down and nobody is asking, so it may be stuck. Check it and its wires."


class Kiosk(ExitStack):
    """Leaving its `with` block closes the worker, and leaves the parts open.

    With no `phrase`, only the button starts a question.
    """

    def __init__(
        self,
        answerer: Answerer,
        parts: Parts,
        at: datetime | None = None,
        phrase: Phrase | None = None,
    ) -> None:
        super().__init__()
        self.answerer, self.parts, self.stats = answerer, parts, ReplyStats()
        self.faults: Faults = {}
        self.held_until = 0.0  # the button counts as down until then
        self.needs_microphone = True  # or its absence stays off the screen
        self._microphone_excused_until = 0.0
        self.on_audio: Callable[[Samples], None] = lambda _: None
        self.time: Time = answerer.clock.read()
        self._woken = threading.Event()
        parts.button.on_edge = self.wake
        tap = answerer.settings.button.mode == "tap"
        screens = Screens(parts.display.size, tap=tap)
        self._worker = worker = Worker(answerer, screens, at, self.wake)
        self.callback(worker.close)
        # Models load on first use, which should not be a visitor's.
        warming: list[Job[Any]] = [
            worker.start_live_text(),
            worker.answer(wording()["idle"]["examples"][0], Context()),
        ]
        self._wake_listener = WakeListener(worker, phrase) if phrase else None
        if self._wake_listener:
            warming.append(self._wake_listener.detector)
        activity, timeout_s = VoiceActivity(answerer.paths), answerer.settings.dialogue.timeout_s
        self.machine = Machine(
            worker, activity, answerer.conversation, timeout_s, self._wake_listener, tap
        )
        self.machine.new_visitor(time.monotonic())
        self.outputs = Outputs(parts)
        self._view = View(screens, phrase.text if phrase else "")
        self._clock_due = 0.0
        for job in warming:
            job.future.result()

    def wake(self) -> None:
        """Ends the loop's wait, from any thread."""
        self._woken.set()

    def do_without_microphone(self, now: float) -> None:
        """For a while, questions come some other way, and a dead microphone stops nothing."""
        self._microphone_excused_until = now + _EXCUSED_S
        self.machine.conditions(self.faults.keys() - {Cause.MICROPHONE}, now)

    def wait(self) -> None:
        listening = isinstance(self.machine.state, Listening)
        self._woken.wait(_TICK_S if listening else _RESTING_TICK_S)
        self._woken.clear()

    def step(self) -> None:
        self.wait()
        self.turn(time.monotonic())

    def turn(self, now: float, *reported: tuple[Cause, str]) -> None:
        """`reported` are the faults that are found outside the loop."""
        machine, parts = self.machine, self.parts
        down = parts.button.down  # read first, so that the audio runs right up to a release
        machine.speaking = parts.speaker.busy
        machine.hear(samples := parts.microphone.read())
        self.on_audio(samples)
        self._find_faults(now, reported)
        machine.button(down or now < self.held_until, now)
        awaited = isinstance(machine.state, Thinking)
        machine.tick(now)
        state, started = machine.state, time.monotonic()
        unshown = () if self.needs_microphone else (Cause.MICROPHONE,)
        flag = next((cause for cause in self.faults if cause not in unshown), None)
        can_hear = Cause.MICROPHONE not in self.faults
        frame = self._view.frame(state, now, self._worker.examples, flag, can_hear)
        self.outputs.draw(frame, state, now)
        local_time = self.time.now.astimezone(self.answerer.zone) if self.time.trusted else None
        self.outputs.signal(state, now, local_time)
        if awaited and isinstance(state, Showing):
            self.stats.add(state.outcome.reply.kind, state.waited_s + time.monotonic() - started)
            self.outputs.read_out(state)
            self._worker.follow_up(state.outcome)

    def _find_faults(self, now: float, reported: tuple[tuple[Cause, str], ...]) -> None:
        state = self.machine.state
        if now >= self._clock_due:
            self.time, self._clock_due = self.answerer.clock.read(), now + _CLOCK_S
        minutes = self.time.jumped_s / 60
        jumped = f"The clock jumped by {minutes:+,.0f} minutes. Check `guidepost clock`."
        faults = present(
            *reported,
            *self.parts.faults(),
            (Cause.BUTTON, self._button_fault(now)),
            (Cause.ANSWERING, state.told if isinstance(state, Fault) else ""),
            (Cause.DISPLAY, self.outputs.display_fault),
            (Cause.CLOCK, jumped if minutes else ""),
        )
        log_changes(self.faults, faults)
        self.faults = faults
        excused = not self.needs_microphone or now < self._microphone_excused_until
        self.machine.conditions(faults.keys() - ({Cause.MICROPHONE} if excused else set()), now)

    def _button_fault(self, now: float) -> str:
        """Neither `press --hold` nor the Enter key can stick."""
        button = self.parts.button
        if not (self.machine.button_seems_stuck(now) and button.down):
            return ""
        if isinstance(button, EnterKey):
            button.set(False)
            return ""
        return _STUCK
