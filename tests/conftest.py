"""Fixtures over the real models and databases. Run `./build.sh` once before the tests."""

import importlib.util
import shutil
import subprocess
import time
from dataclasses import replace
from datetime import datetime
from functools import cache

import pytest

from firmware_app.messages import SAMPLE_RATE, Context, Point
from firmware_app.settings.config import Settings, SiteSettings
from firmware_app.settings.paths import Paths


@pytest.fixture(scope="session")
def paths(tmp_path_factory):
    """The real assets, and a home that tests share and so must not change."""
    return replace(Paths.resolve(), home=tmp_path_factory.mktemp("home"))


@pytest.fixture
def new_home(paths, tmp_path):
    return replace(paths, home=tmp_path / "home")


@pytest.fixture(scope="session")
def knowledge(paths):
    from firmware_app.upkeep.sources import open_knowledge

    return open_knowledge(paths)


@pytest.fixture(scope="session")
def guide(paths, knowledge):
    from firmware_app.guide.guide import Guide

    return Guide(paths, Settings(), knowledge)


@pytest.fixture(scope="session")
def say(paths):
    """Text to synthetic speech."""
    from firmware_app.speech.voice import Voice

    return cache(Voice(paths).say)


class VirtualMicrophone:
    """A private PulseAudio server, whose one sink is ALSA's default input: 48 kHz stereo."""

    def __init__(self, folder):
        self.socket = folder / "s"
        self.plug_in()

    def plug_in(self):
        self.socket.unlink(missing_ok=True)
        options = "-n --daemonize=no --exit-idle-time=-1 --use-pid-file=no --disable-shm=yes"
        modules = [
            "--load=module-null-sink sink_name=mic rate=48000 channels=2 norewinds=1",
            f"--load=module-native-protocol-unix socket={self.socket} auth-anonymous=1",
        ]
        command = ["pulseaudio", *options.split(), *modules]
        self.server = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        while not self.socket.exists():
            assert self.server.poll() is None, "pulseaudio did not start"
            time.sleep(0.01)

    def unplug(self):
        self.server.kill()
        self.server.wait()

    def play(self, samples):
        """Returns the player's process, which ends with the sound."""
        file = self.socket.with_name("sound.raw")
        samples.astype("<f4").tofile(file)
        raw = ["--raw", "--format=float32le", f"--rate={SAMPLE_RATE}", "--channels=1"]
        return subprocess.Popen(["paplay", "--device=mic", *raw, file])


@pytest.fixture
def virtual_microphone(tmp_path_factory, monkeypatch):
    if not (shutil.which("pulseaudio") and importlib.util.find_spec("pyaudio")):
        pytest.skip("needs pulseaudio and portaudio19-dev, which take root to install")
    folder = tmp_path_factory.mktemp("mic")  # a socket's path must be short
    server = f"unix:{folder}/s"
    alsa = folder / "alsa.conf"
    alsa.write_text(f'pcm.!default {{ type pulse server "{server}" device "mic.monitor" }}')
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(folder))
    monkeypatch.setenv("PULSE_SERVER", server)
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(alsa))
    microphone = VirtualMicrophone(folder)
    yield microphone
    microphone.unplug()


@pytest.fixture(scope="session")
def until():
    """Repeats `step` until `done` holds. The limit only ends a test that would hang."""

    def repeat(done, step=lambda: time.sleep(0.01)):
        limit = time.monotonic() + 40
        while not done():
            assert time.monotonic() < limit, "it never happened"
            step()

    return repeat


HARBOURSIDE = (53.2700, -9.0500)  # an invented town's kiosk, on Irish time
WEDNESDAY_AT_ELEVEN = "2027-03-10T11:00"


def invented_town():
    from firmware_app.knowledge.categories import with_broader
    from firmware_app.knowledge.records import Dataset, Naming, Record, Source

    records = []

    def venue(name, category, north_m, east_m=0, prior=0.3, also=(), **facts):
        point = Point(HARBOURSIDE[0] + north_m / 111_195, HARBOURSIDE[1] + east_m / 66_500)
        record = Record(f"town:{len(records)}", "venue", name, point, prior, [*map(Naming, also)])
        for attribute, value in facts.items():
            record.add(attribute, value)
        records.append(record.add("category", *with_broader([category])))
        return record

    def event(name, category, place, starts, ends):
        times = [(datetime.fromisoformat(starts), datetime.fromisoformat(ends))]
        record = Record(f"town:{len(records)}", "event", name, times=times)
        records.append(record.add("category", category).add("venue", place.id))

    hall = venue(
        "Quillon Hall", "theatre", 400, prior=0.6, phone="+353 91 555 010", wheelchair="limited"
    )
    venue("Quillon Hall", "bus_stop", 380, prior=0.5)
    venue(
        "Tidewater Museum",
        "museum",
        0,
        300,
        0.6,
        address="4 Rope Walk",
        wheelchair="yes",
        free="yes",
        hours="Tu, Fr 10:00-18:00; We-Th 10:00-20:00; Sa-Su 11:00-17:00",
    )
    venue("Lace Museum", "museum", -900, prior=0.55, hours="May-Sep 09:00-17:00", wheelchair="no")
    venue("Marrable's Pharmacy", "pharmacy", 100, address="1 Quay Lane", hours="Mo-Sa 09:00-18:00")
    venue("Nightjar Pharmacy", "pharmacy", 700, address="9 Mill Road", hours="24/7")
    venue("The Drowned Bell", "pub", -200, hours="Su-Th 12:00-23:00; Fr-Sa 12:00-03:00")
    venue("Orlo's", "restaurant", 150, cuisine="italian", hours="Mo-Su 17:00-22:00")
    venue(
        "Sabai Sabai",
        "restaurant",
        500,
        cuisine="thai",
        diet="vegan",
        wifi="yes",
        hours="Mo-Su 11:00-22:00",
    )
    venue("Verrick Gallery", "gallery", 600, hours='"by appointment"')
    venue("Fenwick Lodge", "hotel", 800, stars=4.0, website="https://fenwick.example")
    venue("Fenwick Arms", "hotel", -850, stars=2.0)
    venue("Boots", "cosmetics_shop", 250, hours="Mo-Sa 08:30-17:30")
    venue("Jardin Exotique", "garden", 1200, hours="Mo-Su 09:00-16:00")
    venue("Costcutter", "supermarket", 300, address="2 Near Street")
    venue("Costcutter", "supermarket", 450, 40, address="8 Far Street")
    venue("", "toilets", 0, -60)
    venue("", "defibrillator", 30)
    event("Shanty Night", "concert", hall, "2027-03-11T19:30", "2027-03-11T22:00")
    event("Kite Fair", "festival", hall, "2027-03-13T14:00", "2027-03-13T17:00")
    event("Winter Reels", "concert", hall, "2027-01-05T19:00", "2027-01-05T21:00")
    return Dataset(Source("town", "Town survey", "2026-11-01"), records)


@pytest.fixture(scope="session")
def town_guide(paths, tmp_path_factory):
    from firmware_app.guide.guide import Guide
    from firmware_app.knowledge.building import build
    from firmware_app.knowledge.store import Knowledge

    town = replace(paths, home=tmp_path_factory.mktemp("town"))
    build(town.site_database, [invented_town()])
    settings = Settings(site=SiteSettings(location=Point(*HARBOURSIDE)))
    return Guide(town, settings, Knowledge(town.site_database, town.world_database))


@pytest.fixture(scope="session")
def ask(town_guide):
    """One visitor's turns in the invented town. Returns the last reply."""

    def converse(*questions, at=WEDNESDAY_AT_ELEVEN, trusted=True):
        situation = town_guide.situation(datetime.fromisoformat(at), True)
        situation, context = replace(situation, clock_trusted=trusted), Context()
        for question in questions:
            reply, context = town_guide.turn(question, context, situation)
        return reply

    return converse
