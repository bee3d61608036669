"""Memory, threads and file handles over thousands of turns, faster than real time.

    python bench/soak.py [TURNS]

The whole appliance runs with its real models on simulated hardware, in a new home, on a clock
that the soak moves. Visitors speak (in a synthetic voice), type, tap, bounce the button and leave.
The microphone and the display fail now and then, and the site database is swapped.
"""

import os
import random
import shutil
import sys
import tempfile
import threading
import time
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from firmware_app.cli.site_rebuild import mend_site
from firmware_app.hardware.button import SimulatedButton
from firmware_app.hardware.display import SimulatedDisplay
from firmware_app.hardware.microphone import SimulatedMicrophone
from firmware_app.kiosk.appliance import Appliance
from firmware_app.kiosk.control.client import request
from firmware_app.kiosk.health.status import memory_mib
from firmware_app.kiosk.interaction.states import Showing, Thinking
from firmware_app.kiosk.parts import Parts
from firmware_app.messages import SAMPLE_RATE
from firmware_app.settings.files import replacing
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.sources import open_knowledge

FRAMES = (
    "Where is {venue}?",
    "Is {venue} open now?",
    "How far is {venue}?",
    "What is the population of {city}?",
    "What time is it in {city}?",
    "What is the capital of {country}?",
    "Which countries border {country}?",
    "Who won the cup in {city}?",
    "I am hungry.",
)
SPOKEN_SHARE = 0.15  # speech costs twenty times as much, and the same loop carries both
BLOCK_S = 0.5
QUIET = np.zeros(0, np.float32)


@dataclass(frozen=True)
class Gauges:
    memory_mib: int
    threads: int
    handles: int

    @classmethod
    def read(cls):
        process = Path("/proc/self")
        handles = len(list((process / "fd").iterdir()))
        return cls(memory_mib(process), len(list((process / "task").iterdir())), handles)


class Mouth(SimulatedMicrophone):
    """Delivers at once what it is given."""

    def read(self):
        samples, self._samples = self._samples, QUIET
        return samples


class Soak:
    def __init__(self, paths, recordings):
        self.paths, self.recordings, self.random = paths, recordings, random.Random(0)
        self.names = names_in(open_knowledge(paths))
        self.parts = Parts(SimulatedButton(), Mouth(), SimulatedDisplay((320, 240)))
        self.appliance = Appliance(paths, lambda *_: self.parts, lambda: mend_site(paths))
        self.appliance.step()
        self.kiosk, self.now = self.appliance.remote.kiosk, time.monotonic()
        self.kiosk.answerer.guide.prose.reader.load()  # or its first use would look like a leak
        self.kinds = Counter()

    def run(self, turns):
        for _ in range(turns):
            if self.random.random() < SPOKEN_SHARE:
                self.speak(self.random.choice(self.recordings))
            else:
                self.kiosk.machine.ask(question(self.random, self.names), self.now)
            self.finish()
            state = self.kiosk.machine.state
            shown = isinstance(state, Showing)
            self.kinds[state.outcome.reply.kind.value if shown else "failed"] += 1
            events = (self.tap, self.leave, self.look, self.break_down, self.swap_database)
            self.random.choices(events, (40, 40, 15, 4, 1))[0]()
        for _ in range(2):  # a swapped database is taken up
            self.leave()
        for thread in threading.enumerate():
            if "process_request" in thread.name:  # a caller on the control socket, hanging up
                thread.join()
        return Gauges.read()

    def turn(self, seconds):
        self.now += seconds
        self.appliance.turn(self.kiosk, self.now)

    def finish(self):
        """Waits for the worker, as the loop would in real time."""
        while True:
            self.kiosk._worker._submit(lambda: None).future.result()
            self.turn(0.05)
            if not isinstance(self.kiosk.machine.state, Thinking):
                return

    def move(self, down):
        for level, seconds in ((down, 0.05), (not down, 0.004), (down, 0.004)):
            self.parts.button.set(level)
            self.turn(seconds)

    def speak(self, samples):
        self.move(True)
        for block in np.array_split(samples, len(samples) / SAMPLE_RATE // BLOCK_S):
            self.parts.microphone.play(block)
            self.turn(len(block) / SAMPLE_RATE)
        self.move(False)

    def tap(self):
        self.move(True)
        self.move(False)
        self.turn(2)
        self.finish()

    def leave(self):
        self.parts.speaker.stop()
        self.turn(50)
        self.parts.microphone.play(np.zeros(SAMPLE_RATE // 5, np.float32))
        self.turn(0.2)
        self.finish()

    def look(self):
        request(self.paths, self.random.choice(["status", "screen"]))

    def break_down(self):
        self.parts.microphone.fault = self.parts.display.fault = "unplugged"
        self.turn(1)
        self.parts.microphone.fault = self.parts.display.fault = ""
        self.turn(1)
        self.finish()

    def swap_database(self):
        with replacing(self.paths.site_database) as draft:
            shutil.copyfile(self.paths.site_database, draft)


def names_in(knowledge):
    kinds = ("venue", "city", "country")
    return {kind: [name.text for name in knowledge.names([kind])[:2000]] for kind in kinds}


def question(rng, names):
    return rng.choice(FRAMES).format(**{kind: rng.choice(each) for kind, each in names.items()})


def record(paths, count):
    from firmware_app.speech.voice import Voice

    rng, names, voice = random.Random(1), names_in(open_knowledge(paths)), Voice(paths)
    return [voice.say(question(rng, names)) for _ in range(count)]


def main(turns):
    from concurrent.futures import ProcessPoolExecutor

    with tempfile.TemporaryDirectory() as home:
        paths = replace(Paths.resolve(), home=Path(home))
        with ProcessPoolExecutor(1) as elsewhere:  # so that the voice's memory is not counted
            recordings = elsewhere.submit(record, paths, 30).result()
        soak = Soak(paths, recordings)
        with soak.appliance:
            started = soak.now
            print("turns | MiB | threads | handles")
            for tenth in range(11):
                gauges = soak.run(turns // 10 if tenth else 0)
                print(
                    f"{tenth * (turns // 10):5} | {gauges.memory_mib:3} | {gauges.threads:7} |"
                    f" {gauges.handles:7}",
                    flush=True,
                )
        hours, minutes = (soak.now - started) / 3600, sum(os.times()[:2]) / 60
        print(f"{dict(soak.kinds)}: {hours:.0f} hours of visits in {minutes:.1f} CPU minutes")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5000)
