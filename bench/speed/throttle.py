"""Holds a process and its children to a share of one core, by stopping and continuing them."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

_PERIOD_S = 0.008  # short beside all that is timed, so that it acts as a slower core
_CENSUS_S = 0.05
_SPIN = """
import time
start, used = time.monotonic(), time.process_time()
while time.monotonic() < start + 3: pass
print((time.process_time() - used) / (time.monotonic() - start))
"""


@contextmanager
def held(command: Sequence[object], share: float = 1, **options) -> Iterator[subprocess.Popen]:
    """Runs the command on one core. It is ended with the block."""
    on_one_core = ["taskset", "--cpu-list", max(os.sched_getaffinity(0)), *command]
    over = threading.Event()
    with subprocess.Popen(list(map(str, on_one_core)), text=True, **options) as process:
        cycle = threading.Thread(target=_cycle, args=(process, share, over))
        cycle.start()
        try:
            yield process
        finally:
            over.set()
            cycle.join()
            process.terminate()


def true_share(share: float) -> float:
    """What a busy loop really gets."""
    with held([sys.executable, "-c", _SPIN], share, stdout=subprocess.PIPE) as spinner:
        return float(spinner.stdout.read())


def family(process: subprocess.Popen) -> list[psutil.Process]:
    """The process and its descendants. psutil's own search reads all of /proc, which is slow."""
    found, pids = [], [process.pid]
    for pid in pids:
        with suppress(OSError, psutil.Error):
            found.append(psutil.Process(pid))
            for task in os.scandir(f"/proc/{pid}/task"):
                pids += map(int, Path(task, "children").read_text().split())
    return found


def _cycle(process: subprocess.Popen, share: float, over: threading.Event) -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # of this thread alone
    census = owed_s = 0.0
    while share < 1 and not over.is_set() and process.poll() is None:
        started = time.monotonic()
        time.sleep(share * _PERIOD_S)
        if started >= census:
            members, census = family(process), started + _CENSUS_S
        _signal(members, signal.SIGSTOP)
        stopped = time.monotonic()
        owed_s += (stopped - started) * (1 / share - 1)  # whatever it overran is paid back
        time.sleep(max(owed_s, 0))
        _signal(members, signal.SIGCONT)
        owed_s -= time.monotonic() - stopped


def _signal(members: list[psutil.Process], number: int) -> None:
    for member in members:
        with suppress(ProcessLookupError):
            os.kill(member.pid, number)
