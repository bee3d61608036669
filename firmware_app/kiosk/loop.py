"""The loop that joins the hardware to the state machine."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from datetime import datetime
from typing import Any

from firmware_app.hardware.clock import Time
from firmware_app.kiosk.answerer import Answerer
from firmware_app.kiosk.health.faults import Cause, Faults, present
from firmware_app.kiosk.health.reply_stats import ReplyStats
from firmware_app.kiosk.interaction.machine import Machine
from firmware_app.kiosk.interaction.states import Fault, Listening, Showing, Thinking
from firmware_app.kiosk.interaction.wake_listener import WakeListener
from firmware_app.kiosk.outputs import Outputs
from firmware_app.kiosk.parts import AwaitedButton, Parts
from firmware_app.kiosk.view import View
from firmware_app.kiosk.worker import Job, Worker
from firmware_app.messages import Context, Samples
from firmware_app.screen.canvas import wording
from firmware_app.screen.screens import Screens
from firmware_app.speech.activity import VoiceActivity
from firmware_app.speech.wake.phrase import Phrase

log = logging.getLogger(__name__)

_TICK_S = 0.02  # the longest wait; a button's edge or a finished job ends it sooner
_RESTING_TICK_S = 0.1  # while nobody is speaking to it, as waking up is most of what the loop costs
_CLOCK_S = 1
_OTHER_EARS_S = 10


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
        self._other_ears_until = 0.0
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
        self._wake_listener: WakeListener | None = None
        if phrase:
            warming.append(detector := worker.open_wake_detector(phrase))
            self._wake_listener = WakeListener(worker, detector)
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
        self._other_ears_until = now + _OTHER_EARS_S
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
        frame = self._view.frame(state, now, self._worker.examples, next(iter(self.faults), None))
        self.outputs.draw(frame, state, now)
        zone = self.answerer.zone
        self.outputs.signal(
            state, now, self.time.now.astimezone(zone) if self.time.trusted else None
        )
        if awaited and isinstance(state, Showing):
            self.stats.add(state.outcome.reply.kind, state.waited_s + time.monotonic() - started)
            self.outputs.read_out(state)
            self._worker.follow_up(state.outcome)

    def _find_faults(self, now: float, reported: tuple[tuple[Cause, str], ...]) -> None:
        machine, parts, state = self.machine, self.parts, self.machine.state
        if now >= self._clock_due:
            self.time, self._clock_due = self.answerer.clock.read(), now + _CLOCK_S
        deaf = f"The microphone is not working: {parts.microphone.fault}"
        stuck = "The button is stuck down. Check it and its wires."
        jumped = (
            f"The clock jumped by {self.time.jumped_s / 60:+,.0f} minutes. Check `guidepost clock`."
        )
        faults = present(
            *reported,
            (Cause.MICROPHONE, "" if parts.microphone.working else deaf),
            (Cause.BUTTON, stuck if machine.debounced.stuck(now) else ""),
            (Cause.ANSWERING, state.told if isinstance(state, Fault) else ""),
            (Cause.DISPLAY, self.outputs.display_fault),
            (Cause.CLOCK, jumped if self.time.jumped_s else ""),
            (Cause.SETTINGS, parts.button.fault if isinstance(parts.button, AwaitedButton) else ""),
            (Cause.SPEAKER, parts.speaker.fault),
            (Cause.LIGHT, parts.light.fault),
        )
        _journal(self.faults, faults)
        self.faults = faults
        excused = {Cause.MICROPHONE} if now < self._other_ears_until else set()
        machine.conditions(faults.keys() - excused, now)


def _journal(before: Faults, after: Faults) -> None:
    for cause in Cause:
        if cause in (Cause.MICROPHONE, Cause.ANSWERING):
            continue  # they tell of themselves
        if cause in after and after[cause] != before.get(cause):
            log.error("%s", after[cause])
        elif cause in before and cause not in after:
            log.info("The fault has cleared: %s.", cause)
