"""Plays recordings into the real loop, through a simulated button and microphone."""

import threading
import time
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from firmware_app.hardware.button import SimulatedButton
from firmware_app.hardware.display import Display
from firmware_app.hardware.microphone import SimulatedMicrophone
from firmware_app.kiosk.desk import Desk
from firmware_app.kiosk.loop import Kiosk
from firmware_app.kiosk.machine import BOUNCE_S
from firmware_app.kiosk.states import Fault, Listening, Showing
from firmware_app.messages import SAMPLE_RATE, GuidepostError, Reply, Samples


@dataclass(frozen=True)
class Visit:
    reply: Reply
    partials: list[str]  # the live texts shown
    latency_ms: float  # from the release, or the cut at the limit, until the display had the frame


class Replay(Kiosk):
    def __init__(self, desk: Desk, display: Display, at: datetime | None = None) -> None:
        self._finger, self._mouth = SimulatedButton(), SimulatedMicrophone()
        super().__init__(desk, self._finger, self._mouth, display, at)

    def visit(self, samples: Samples) -> Visit:
        """A new visitor presses, speaks in real time, and lets go at the recording's end."""
        self.wait(BOUNCE_S)
        self.machine.new_visitor(time.monotonic())
        self.machine.hear(np.zeros(SAMPLE_RATE, np.float32))  # a quiet room, for the pre-roll
        self._finger.set(True)
        while not isinstance(listening := self.machine.state, Listening):
            self._step_or_fail()
        self._mouth.play(samples)
        released = time.monotonic() + len(samples) / SAMPLE_RATE
        release = threading.Timer(len(samples) / SAMPLE_RATE, self._finger.set, [False])
        release.start()
        try:
            while isinstance(self.machine.state, Listening):
                self._step_or_fail()
            released = min(released, self.machine.state.since)
            while not isinstance(showing := self.machine.state, Showing):
                self._step_or_fail()
            latency_ms = round((time.monotonic() - released) * 1000, 1)
        finally:
            release.cancel()
            self._finger.set(False)
        self._mouth.play(samples[:0])
        self.step()
        return Visit(showing.outcome.reply, listening.utterance.partials, latency_ms)

    def wait(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self._step_or_fail()

    def _step_or_fail(self) -> None:
        self.step()
        if isinstance(state := self.machine.state, Fault):
            raise GuidepostError(str(state.error))
