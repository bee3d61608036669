"""What can be asked of a running kiosk. Callers wait on their own threads, and the loop on none."""

import base64
import io
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from firmware_app.hardware.audio.level import level_of
from firmware_app.kiosk.health.faults import Cause, Faults
from firmware_app.kiosk.interaction.states import Listening, Until
from firmware_app.kiosk.loop import Kiosk
from firmware_app.messages import GuidepostError, Reply, Samples
from firmware_app.screen.canvas import Frame
from firmware_app.speech.audio import LONGEST_QUESTION_S

Json = dict[str, Any]

_PATIENCE_S = 45
_WATCH_S = 2  # the longest that a request for the next screen waits


@dataclass(frozen=True)
class Scene:
    """The kiosk after a turn of its loop."""

    state: str
    faults: Faults = field(default_factory=dict)
    frame: Frame | None = None
    reply: Reply | None = None
    serial: int = 0  # it rises when any of the others changes


class Remote:
    """It outlasts a change of settings, for which the kiosk is built anew."""

    def __init__(self) -> None:
        self.kiosk: Kiosk | None = None
        self.scene = Scene("starting")
        self._changed = threading.Condition()
        self._commands: list[Callable[[Kiosk, float], None]] = []
        self._queued = self._run = self._seen = 0  # counts of commands

    def run_commands(self, kiosk: Kiosk, now: float) -> None:
        """On the loop, before a turn."""
        with self._changed:
            commands, self._commands, self._run = self._commands, [], self._queued
        for command in commands:
            command(kiosk, now)

    def publish(
        self, state: str, faults: Faults, frame: Frame | None, reply: Reply | None = None
    ) -> None:
        """On the loop, after a turn."""
        with self._changed:
            was = self.scene
            same = frame is was.frame and reply is was.reply
            if not same or (state, faults) != (was.state, was.faults):
                self.scene = Scene(state, faults, frame, reply, was.serial + 1)
            self._seen = self._run
            self._changed.notify_all()

    def screen(self, after: int | None = None, panel: bool = False) -> Json:
        """With `after`, waits a while for a screen with another serial number."""
        if panel and self.kiosk and Cause.MICROPHONE in self.scene.faults:
            self._send(lambda *_: None, needs_microphone=False)
        with self._changed:
            if not self._changed.wait_for(lambda: self.scene.serial != after, _WATCH_S):
                return {"serial": after}
            scene = self.scene
        png = io.BytesIO()
        if scene.frame:
            scene.frame.image.save(png, "PNG", compress_level=1)
        return _described(scene) | {"png": base64.b64encode(png.getvalue()).decode()}

    def tap(self) -> Json:
        return self._outcome_of(lambda kiosk, now: kiosk.machine.tap(now))

    def hold(self, seconds: float) -> Json:
        if not 0 < seconds <= LONGEST_QUESTION_S:
            raise GuidepostError(f"The button can be held for up to {LONGEST_QUESTION_S} s.")

        def press(kiosk: Kiosk, now: float) -> None:
            kiosk.held_until = now + seconds

        self._on_loop(press)
        time.sleep(seconds)
        return self._outcome_of(lambda *_: None)

    def ask(self, text: str) -> Json:
        question = text.encode(errors="replace").decode()  # JSON can hold half a character
        return self._outcome_of(
            lambda kiosk, now: kiosk.machine.ask(question, now), needs_microphone=False
        )

    def choose(self, index: int) -> Json:
        if not isinstance(index, int) or index < 0:
            raise ValueError(index)
        return self._outcome_of(lambda kiosk, now: kiosk.machine.choose(index, now))

    def listen(self) -> Json:
        self._on_loop(
            lambda kiosk, now: kiosk.machine.listen_until_told(now), needs_microphone=False
        )
        return {}

    def hear(self, audio: str) -> Json:
        """`audio` is 16-bit samples at `SAMPLE_RATE`, in base64."""
        samples = (np.frombuffer(base64.b64decode(audio), "<i2") / 32768).astype(np.float32)

        def feed(kiosk: Kiosk, _: float) -> None:
            if listening := _told(kiosk):
                listening.utterance.feed(samples)

        self._send(feed, needs_microphone=False)
        return {}

    def finish(self) -> Json:
        def end(kiosk: Kiosk, now: float) -> None:
            if _told(kiosk):
                kiosk.machine.end_question(now)

        return self._outcome_of(end, needs_microphone=False)

    def level(self, seconds: float) -> Json:
        """Of the microphone, which no other process can open while the kiosk holds it."""
        blocks: list[Samples] = [np.zeros(0, np.float32)]

        def tap_into(listener: Callable[[Samples], None]) -> None:
            self._on_loop(lambda kiosk, _: setattr(kiosk, "on_audio", listener))

        if not 0 < seconds <= LONGEST_QUESTION_S:
            raise ValueError(seconds)
        tap_into(blocks.append)
        time.sleep(seconds)
        tap_into(lambda _: None)
        return level_of(np.concatenate(blocks))._asdict()

    def wait_for(self, condition: Callable[[], bool]) -> None:
        """It is looked at after each turn."""
        with self._changed:
            if not self._changed.wait_for(condition, _PATIENCE_S):
                raise GuidepostError("The kiosk does not respond. See `guidepost status`.")

    def _outcome_of(
        self, command: Callable[[Kiosk, float], None], needs_microphone: bool = True
    ) -> Json:
        self._on_loop(command, needs_microphone)
        self.wait_for(lambda: self.scene.state != "thinking")
        return _described(self.scene)

    def _on_loop(
        self, command: Callable[[Kiosk, float], None], needs_microphone: bool = True
    ) -> None:
        number = self._send(command, needs_microphone)
        self.wait_for(lambda: self._seen >= number)

    def _send(self, command: Callable[[Kiosk, float], None], needs_microphone: bool) -> int:
        def run(kiosk: Kiosk, now: float) -> None:
            if not needs_microphone:
                kiosk.do_without_microphone(now)
            command(kiosk, now)

        with self._changed:
            self.wait_for(lambda: self.scene.state != "starting")
            if not (kiosk := self.kiosk):
                raise GuidepostError(" ".join(self.scene.faults.values()))
            self._commands.append(run)
            self._queued += 1
            kiosk.wake()
            return self._queued


def _told(kiosk: Kiosk) -> Listening | None:
    state = kiosk.machine.state
    return state if isinstance(state, Listening) and state.until is Until.TOLD else None


def _described(scene: Scene) -> Json:
    return {
        "serial": scene.serial,
        "state": scene.state,
        "faults": scene.faults,
        "text": scene.frame.text if scene.frame else "",
        "reply": scene.reply and scene.reply.as_json(),
    }
