"""Wall-clock times of whole processes, in milliseconds."""

import json
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from bench.speed.homes import GUIDEPOST, Home
from bench.speed.throttle import held


@dataclass
class Run:
    ms: list[float] = field(default_factory=list)
    replies: list[dict] = field(default_factory=list)


def side_by_side(
    commands: Mapping[str, tuple[Sequence[object], Home]], files: Sequence[Path]
) -> dict[str, Run]:
    """From naming a file to reading the reply. Each file goes to all in turn, once all are warm."""
    runs = {name: Run() for name in commands}
    with ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        processes = {
            name: stack.enter_context(held(command, env=home.environment, **pipes))
            for name, (command, home) in commands.items()
        }
        for number, file in enumerate([files[-1], *files]):
            for name, process in processes.items():
                started = time.perf_counter()
                print(json.dumps({"audio": str(file), "new": True}), file=process.stdin, flush=True)
                if '"heard"' not in (line := process.stdout.readline()):
                    raise SystemExit(f"{name} failed on {file}. {line}")
                if number:
                    runs[name].ms.append(1000 * (time.perf_counter() - started))
                    runs[name].replies.append(json.loads(line))
    return runs


def replayed(home: Home, files: Sequence[Path], *options: str, share: float = 1) -> Run:
    """The kiosk's own loop, in real time. A visit that did not wake it has no time."""
    command = [GUIDEPOST, "run", "--replay", *options, *files]
    with held(command, share, env=home.environment, stdout=subprocess.PIPE) as kiosk:
        replies = list(map(json.loads, kiosk.stdout))
    if len(replies) < len(files):
        raise SystemExit("The replay failed.")
    return Run([reply["latency_ms"] for reply in replies if reply["latency_ms"]], replies)


def commands_ms(home: Home, commands: Sequence[Sequence[str]]) -> list[float]:
    times = []
    for arguments in commands:
        started = time.perf_counter()
        home.run(*arguments)
        times.append(1000 * (time.perf_counter() - started))
    return times
