"""The loop that joins the hardware to the state machine."""

import logging
import threading
import time
from contextlib import ExitStack
from datetime import datetime
from typing import Any, NoReturn

from firmware_app.hardware.button import Button
from firmware_app.hardware.display import Display
from firmware_app.hardware.microphone import Microphone
from firmware_app.kiosk.desk import Desk
from firmware_app.kiosk.machine import Machine
from firmware_app.kiosk.sentry import Sentry
from firmware_app.kiosk.states import Listening, Thinking
from firmware_app.kiosk.view import View
from firmware_app.kiosk.watchdog import Watchdog
from firmware_app.kiosk.worker import Job, Worker
from firmware_app.messages import Context
from firmware_app.screen.canvas import Frame, wording
from firmware_app.screen.screens import Screens
from firmware_app.speech.activity import VoiceActivity
from firmware_app.speech.wake.phrase import Phrase

log = logging.getLogger(__name__)

_TICK_S = 0.02  # the longest wait; a button's edge or a finished job ends it sooner
_RESTING_TICK_S = 0.1  # while nobody is asking, since waking up is most of what the loop costs
_REDRAW_S = 1.0


class Kiosk(ExitStack):
    """Leaving its `with` block closes the hardware and the worker.

    With no `phrase`, only the button starts a question.
    """

    def __init__(
        self,
        desk: Desk,
        button: Button,
        microphone: Microphone,
        display: Display,
        at: datetime | None = None,
        phrase: Phrase | None = None,
    ) -> None:
        super().__init__()
        self._button, self._microphone, self._display = button, microphone, display
        self._woken = threading.Event()
        button.on_edge = self._woken.set
        screens = Screens(display.size)
        self._worker = worker = Worker(desk, screens, at, self._woken.set)
        for part in (button, microphone, worker):
            self.callback(part.close)
        # Models load on first use, which should not be a visitor's.
        warming: list[Job[Any]] = [
            worker.start_live_text(),
            worker.answer(wording()["idle"]["examples"][0], Context()),
        ]
        self._sentry: Sentry | None = None
        if phrase:
            warming.append(detector := worker.open_wake_detector(phrase))
            self._sentry = Sentry(worker, detector)
        timeout_s = desk.settings.dialogue.timeout_s
        self.machine = Machine(
            worker, VoiceActivity(desk.paths), desk.conversation, timeout_s, self._sentry
        )
        self._view = View(screens, phrase.text if phrase else "")
        self._shown: Frame | None = None
        self._redraw_at: float | None = None  # while the display is failing
        for job in warming:
            job.future.result()

    def run(self) -> NoReturn:
        watchdog = Watchdog()
        while True:
            self.step()
            watchdog.ping(time.monotonic())

    def step(self) -> None:
        asking = isinstance(self.machine.state, Listening | Thinking)
        self._woken.wait(_TICK_S if asking else _RESTING_TICK_S)
        self._woken.clear()
        down = self._button.down  # read first, so that the audio runs right up to a release
        self.machine.hear(self._microphone.read())
        now = time.monotonic()
        self.machine.microphone(self._microphone.working, now)
        self.machine.button(down, now)
        self.machine.tick(now)
        frame = self._view.frame(self.machine.state, now)
        if frame and frame is not self._shown and now >= (self._redraw_at or 0):
            self._draw(frame, now)

    def _draw(self, frame: Frame, now: float) -> None:
        try:
            self._display.show(frame.image, frame.text)
        except BrokenPipeError:
            raise  # a terminal that has gone does not come back
        except OSError as error:
            if self._redraw_at is None:
                log.error("The display is not working: %s", error)
            self._shown, self._redraw_at = None, now + _REDRAW_S
        else:
            self._shown, self._redraw_at = frame, None
