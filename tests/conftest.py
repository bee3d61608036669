"""Fixtures over the real models and databases. Run `./build.sh` once before the tests."""

import importlib.util
import shutil
import subprocess
import time
from dataclasses import replace
from functools import cache

import pytest

from firmware_app.messages import SAMPLE_RATE
from firmware_app.settings.config import Settings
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
