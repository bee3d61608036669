import numpy as np
import pytest

from firmware_app.kiosk.desk import Desk
from firmware_app.kiosk.machine import Machine
from firmware_app.kiosk.sentry import Sentry
from firmware_app.kiosk.states import Thinking
from firmware_app.kiosk.worker import Worker
from firmware_app.messages import SAMPLE_RATE, Context
from firmware_app.screen.screens import Screens
from firmware_app.settings.config import Settings
from firmware_app.speech.activity import VoiceActivity

BLOCK_S = 0.05


@pytest.fixture(scope="package")
def desk(paths, knowledge):
    return Desk(paths, Settings(), knowledge)


class Visitor:
    def __init__(self, desk, size=(320, 240), phrase=None):
        self.desk, self.now, self.down = desk, 100.0, False
        self.worker = Worker(desk, Screens(size), None, lambda: None)
        sentry = phrase and Sentry(self.worker, self.worker.open_wake_detector(phrase))
        timeout_s = desk.settings.dialogue.timeout_s
        self.machine = Machine(
            self.worker, VoiceActivity(desk.paths), desk.conversation, timeout_s, sentry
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
