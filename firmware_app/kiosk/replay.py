"""Plays recordings into the real loop, through a simulated button and microphone."""

import threading
import time
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from firmware_app.hardware.button import SimulatedButton
from firmware_app.hardware.display import Display
from firmware_app.hardware.microphone import SimulatedMicrophone
from firmware_app.kiosk.answerer import Answerer
from firmware_app.kiosk.interaction.debounce import BOUNCE_S
from firmware_app.kiosk.interaction.states import Fault, Listening, Showing, Thinking
from firmware_app.kiosk.loop import Kiosk
from firmware_app.kiosk.parts import Parts
from firmware_app.messages import SAMPLE_RATE, Context, GuidepostError, Reply, Samples
from firmware_app.speech.wake.phrase import Phrase

_WAKE_LAG_S = 0.8  # the detector has made up its mind by this long after the last word


@dataclass(frozen=True)
class Visit:
    reply: Reply
    partials: list[str]  # the live texts shown
    latency_ms: float  # from the release, the limit or the last word, until the display had it


@dataclass(frozen=True)
class WakeVisit(Visit):
    woke: bool


class Replay(Kiosk):
    def __init__(
        self,
        answerer: Answerer,
        display: Display,
        at: datetime | None = None,
        phrase: Phrase | None = None,
    ) -> None:
        self._button, self._microphone = SimulatedButton(), SimulatedMicrophone()
        super().__init__(answerer, Parts(self._button, self._microphone, display), at, phrase)
        self.callback(self.parts.close)
        self.callback(answerer.write_log)

    def visit(self, samples: Samples) -> Visit:
        """A new visitor presses, speaks in real time, and lets go at the recording's end."""
        self.pass_time(BOUNCE_S)
        self.machine.new_visitor(time.monotonic())
        self.machine.hear(np.zeros(SAMPLE_RATE, np.float32))  # a quiet room, for the pre-roll
        self._button.set(True)
        while not isinstance(listening := self.machine.state, Listening):
            self._step_or_fail()
        self._microphone.play(samples)
        released = time.monotonic() + len(samples) / SAMPLE_RATE
        release = threading.Timer(len(samples) / SAMPLE_RATE, self._button.set, [False])
        release.start()
        try:
            while isinstance(self.machine.state, Listening):
                self._step_or_fail()
            released = min(released, self.machine.state.since)
            reply, latency_ms = self._await_reply(released)
        finally:
            release.cancel()
            self._button.set(False)
        self._microphone.play(samples[:0])
        self.step()
        return Visit(reply, listening.utterance.partials, latency_ms)

    def visit_by_voice(self, samples: Samples) -> WakeVisit:
        """A new visitor speaks in real time and never presses. Only the first question counts."""
        assert self._wake_listener
        self._wake_listener.forget()
        self.machine.new_visitor(time.monotonic())
        self._microphone.play(samples)
        ended = last_word = time.monotonic() + len(samples) / SAMPLE_RATE
        partials: list[str] | None = None
        while not isinstance(state := self.machine.state, Thinking | Showing):
            if isinstance(state, Listening):
                partials = state.utterance.partials
                last_word = min(time.monotonic() - state.utterance.silence_s, ended)
            elif time.monotonic() - self._wake_listener.behind_s > ended + _WAKE_LAG_S:
                unheard = self._worker.answer(samples[:0], Context()).future.result().reply
                return WakeVisit(unheard, [], 0.0, woke=partials is not None)
            self._step_or_fail()
        reply, latency_ms = self._await_reply(last_word)
        self._microphone.play(samples[:0])
        return WakeVisit(reply, partials or [], latency_ms, woke=True)

    def pass_time(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self._step_or_fail()

    def _button_fault(self, now: float) -> str:
        return ""  # it is only a recording with a long silence

    def _await_reply(self, since: float) -> tuple[Reply, float]:
        while not isinstance(showing := self.machine.state, Showing):
            self._step_or_fail()
        return showing.outcome.reply, round((time.monotonic() - since) * 1000, 1)

    def _step_or_fail(self) -> None:
        self.step()
        if isinstance(state := self.machine.state, Fault):
            raise state.error or GuidepostError(f"The {state.cause} is not working.")
