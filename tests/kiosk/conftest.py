import threading
from dataclasses import replace

import numpy as np
import pytest

from firmware_app.cli.site_rebuild import mend_site
from firmware_app.hardware.audio import process
from firmware_app.hardware.button import SimulatedButton
from firmware_app.hardware.display import SimulatedDisplay
from firmware_app.hardware.microphone import SimulatedMicrophone
from firmware_app.kiosk.answerer import Answerer
from firmware_app.kiosk.appliance import Appliance
from firmware_app.kiosk.control.client import request
from firmware_app.kiosk.health.status import status
from firmware_app.kiosk.interaction.machine import Machine
from firmware_app.kiosk.interaction.states import Thinking
from firmware_app.kiosk.interaction.wake_listener import WakeListener
from firmware_app.kiosk.loop import Kiosk
from firmware_app.kiosk.parts import Parts
from firmware_app.kiosk.worker import Worker
from firmware_app.messages import SAMPLE_RATE, Context
from firmware_app.screen.canvas import wording
from firmware_app.screen.screens import Screens
from firmware_app.settings.config import Settings, save_setting
from firmware_app.speech.activity import VoiceActivity
from firmware_app.upkeep.sources import open_knowledge

BLOCK_S = 0.05


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """A busy machine must not pass for a fault. A test of a time limit shortens that limit."""
    monkeypatch.setattr(process, "_START_S", 600)
    monkeypatch.setattr(process, "_STALL_S", dict.fromkeys(process._STALL_S, 600))
    monkeypatch.setattr("firmware_app.kiosk.appliance.HUNG_S", 600)
    monkeypatch.setattr("firmware_app.kiosk.health.status._PATIENCE_S", 600)


@pytest.fixture(scope="package")
def answerer(paths, knowledge):
    return Answerer(paths, Settings(), knowledge)


class Visitor:
    def __init__(self, answerer, size=(320, 240), phrase=None, tap=False):
        self.answerer, self.now, self.down = answerer, 100.0, False
        self.worker = Worker(answerer, Screens(size), None, lambda: None)
        wake_listener = phrase and WakeListener(self.worker, phrase)
        timeout_s = answerer.settings.dialogue.timeout_s
        self.machine = Machine(
            self.worker,
            VoiceActivity(answerer.paths),
            answerer.conversation,
            timeout_s,
            wake_listener,
            tap,
        )
        self.machine.new_visitor(self.now)

    @property
    def state(self):
        return self.machine.state

    def wait(self, seconds):
        self.now += seconds
        self.machine.button(self.down, self.now)
        self.machine.tick(self.now)

    def settle(self):
        """Lets the worker finish."""
        self.worker.refresh().future.exception()
        self.wait(0)
        return self.state

    def move(self, down, after=BLOCK_S):
        self.down = down
        self.wait(after)

    def speak(self, samples):
        for block in np.array_split(samples, len(samples) / SAMPLE_RATE // BLOCK_S):
            self.machine.hear(block)
            self.wait(len(block) / SAMPLE_RATE)

    def ask(self, samples):
        self.move(True)
        self.speak(samples)
        self.move(False)
        return self.settle().outcome.reply

    def type(self, text):
        self.machine.state = Thinking(self.now, self.worker.answer(text, Context()))
        return self.settle().outcome.reply

    def tap(self):
        self.move(True)
        self.move(False, 0.1)


@pytest.fixture
def new_visitor():
    made = []

    def make(*arguments, **options):
        made.append(Visitor(*arguments, **options))
        return made[-1]

    yield make
    for visitor in made:
        visitor.worker.refresh().future.exception()  # the next test's worker shares the models


def simulated_parts(paths, settings, before):
    return Parts(SimulatedButton(), SimulatedMicrophone(), SimulatedDisplay(settings.display.size))


@pytest.fixture
def kiosk(answerer):
    """A loop for the test to turn."""
    with Kiosk(answerer, simulated_parts(answerer.paths, answerer.settings, None)) as kiosk:
        yield kiosk
        kiosk._worker.refresh().future.exception()


def tells_of(cause, screen):
    return any(line in screen for line in wording()["fault"][cause])


class Running:
    """A whole appliance on simulated hardware, with its loop on a thread."""

    def __init__(self, paths, until, open_parts=simulated_parts):
        self.paths, self.until, self.ended_by = paths, until, None
        self._appliance = Appliance(paths, open_parts, lambda: mend_site(paths))
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run)
        self._thread.start()
        until(lambda: self.ended_by or self.status["state"] != "starting")

    def _run(self):
        try:
            with self._appliance:
                while not self._stopped.is_set():
                    self._appliance.step()
        except Exception as error:
            self.ended_by = error

    def stop(self):
        self._stopped.set()
        self._thread.join()

    @property
    def parts(self):
        return self._appliance.parts

    @property
    def kiosk(self):
        return self._appliance.remote.kiosk

    @property
    def status(self):
        return status(self.paths)

    def request(self, order, **arguments):
        return request(self.paths, order, **arguments)

    def new_visitor(self):
        self._appliance.remote._on_loop(lambda kiosk, now: kiosk.machine.new_visitor(now))

    def shows_fault(self, cause):
        """Waits for it on the screen and in `status`, and returns what `status` says of it."""
        self.until(lambda: tells_of(cause, self.request("screen")["text"]))
        self.until(lambda: cause in self.status["faults"])
        report = self.status
        assert not report["ok"]
        return report["faults"].get(cause, "")

    def clears(self, cause):
        self.until(lambda: self.status["ok"] and not tells_of(cause, self.parts.display.text))


def without_wake_phrase(paths):
    save_setting(paths, "wake.phrase", "")
    open_knowledge(paths)
    return paths


@pytest.fixture(scope="package")
def shared_kiosk(paths, tmp_path_factory, until):
    home = tmp_path_factory.mktemp("kiosk") / ("a path too long for a socket " * 4)
    kiosk = Running(without_wake_phrase(replace(paths, home=home)), until)
    yield kiosk
    kiosk.stop()


@pytest.fixture
def running(shared_kiosk, until):
    """Tests share it, and leave it in order."""
    shared_kiosk.new_visitor()
    until(lambda: shared_kiosk.status["ok"])
    return shared_kiosk


@pytest.fixture
def start(new_home, until):
    """Starts a kiosk of the test's own, on `new_home`."""
    started = []
    without_wake_phrase(new_home)

    def start(*open_parts):
        started.append(Running(new_home, until, *open_parts))
        return started[-1]

    yield start
    for kiosk in started:
        kiosk.stop()
