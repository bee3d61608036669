"""`guidepost run` itself, with real PyAudio on a private sound server, woken by voice."""

import json
import socket
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from bench.speed.homes import Home
from bench.speed.throttle import family, held

_ALSA = """pcm.!default {
    type asym
    capture.pcm { type pulse device "microphone.monitor" }
    playback.pcm { type pulse device "speaker" }
}"""
_SAMPLING_S = 0.02
_PATIENCE_S = 120


@dataclass
class Session:
    ready_ms: float
    peak_mib: float = 0  # resident in all its processes, with a shared library counted once
    summed_mib: float = 0  # and counted in each
    lost_ms: float = 0
    answered: int = 0


def serve(home: Home, files: Sequence[Path], pause_s: float, share: float = 1) -> Session:
    """Plays each file into the microphone, and leaves a pause for the reply."""
    command = [sys.executable, "-m", "bench.speed.lost_audio", "run", "--no-panel"]
    with (
        _sound_server() as (folder, sound),
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        systemd.bind(address := str(folder / "notify"))
        systemd.settimeout(_PATIENCE_S)
        environment = home.environment | sound | {"NOTIFY_SOCKET": address}
        streams = {"stdin": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        started = time.perf_counter()
        with (
            (folder / "output").open("w") as output,
            held(command, share, env=environment, stdout=output, **streams) as kiosk,
        ):
            while b"READY=1" not in systemd.recv(4096):
                pass
            session = Session(1000 * (time.perf_counter() - started))
            _watch(kiosk, session, pause_s)
            for file in files:
                with subprocess.Popen(
                    ["paplay", "--device=microphone", file], env=environment
                ) as player:
                    while player.poll() is None:
                        _watch(kiosk, session, _SAMPLING_S)
                _watch(kiosk, session, pause_s)
            session.answered = json.loads(home.run("status", "--json"))["counts"]["answer"]
        session.lost_ms = 1000 * float((folder / "output").read_text().split()[-1])
    return session


def _watch(kiosk: subprocess.Popen, session: Session, seconds: float) -> None:
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        with suppress(psutil.Error):
            members = family(kiosk)
            summed_mib = sum(member.memory_info().rss for member in members) / 2**20
            if summed_mib > session.summed_mib + 1:  # since reading their maps is slow
                session.summed_mib = summed_mib
                session.peak_mib = max(session.peak_mib, summed_mib - _repeated_mib(members))
        time.sleep(_SAMPLING_S)


def _repeated_mib(members: list[psutil.Process]) -> float:
    """Of each file, what the others have resident beside the process that has most."""
    files = defaultdict(list)
    for member in members:
        for mapped in member.memory_maps():
            files[mapped.path].append(mapped.rss - mapped.anonymous)
    return sum(sum(sizes) - max(sizes) for sizes in files.values()) / 2**20


@contextmanager
def _sound_server() -> Iterator[tuple[Path, dict[str, str]]]:
    """Yields its folder, and the environment in which it is ALSA's default device."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "alsa.conf").write_text(_ALSA)
        sound = {"HOME": name, "XDG_RUNTIME_DIR": name}
        options = "-n --daemonize=no --exit-idle-time=-1 --use-pid-file=no --disable-shm=yes"
        modules = [
            "--load=module-null-sink sink_name=microphone rate=48000 channels=1 norewinds=1",
            "--load=module-null-sink sink_name=speaker rate=48000",
            f"--load=module-native-protocol-unix socket={name}/pulse.socket auth-anonymous=1",
        ]
        command = ["pulseaudio", *options.split(), *modules]
        with subprocess.Popen(command, env=sound, stderr=subprocess.DEVNULL) as server:
            try:
                while not (folder / "pulse.socket").exists() and server.poll() is None:
                    time.sleep(_SAMPLING_S)
                yield (
                    folder,
                    {
                        "PULSE_SERVER": f"unix:{name}/pulse.socket",
                        "ALSA_CONFIG_PATH": str(folder / "alsa.conf"),
                    },
                )
            finally:
                server.terminate()
