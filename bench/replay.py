"""Release-to-screen time, CPU and peak memory of the real kiosk loop, through `run --replay`.

    python bench/replay.py [FOLDER]

FOLDER holds recorded questions. Without it, a synthetic voice speaks those below. Each is played
with its own ending, and again with a pause before the release, as people leave one.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import soundfile

from firmware_app.messages import SAMPLE_RATE
from firmware_app.settings.paths import Paths

GUIDEPOST = Path(sys.executable).with_name("guidepost")
PAUSES_S = (0.0, 0.2, 0.4)
QUESTIONS = (
    "What is the capital of Portugal?",
    "How many people live in Nairobi?",
    "Which countries border Austria?",
    "What money do they use in Thailand?",
    "Where can I find a supermarket?",
    "Is there a bank near here?",
    "What time is it in Los Angeles?",
    "How big is Argentina?",
    "Which country is Marrakesh in?",
    "What is the highest mountain in Japan?",
    "Excuse me, could you tell me where the nearest hotel is?",
    "What languages do they speak in Belgium?",
)


def write_recordings(folder: str, source: str) -> None:
    from firmware_app.speech.audio import read_audio
    from firmware_app.speech.voice import Voice

    if source:
        clips = [read_audio(file) for file in sorted(Path(source).iterdir())]
    else:
        clips = list(map(Voice(Paths.resolve()).say, QUESTIONS))
    for pause_s in PAUSES_S:
        for number, clip in enumerate(clips):
            padded = np.pad(clip, (0, int(pause_s * SAMPLE_RATE)))
            soundfile.write(f"{folder}/{pause_s}-{number:04}.wav", padded, SAMPLE_RATE)


def replay(files: list[Path]):
    """The replies, and the resources that the process used."""
    with subprocess.Popen([GUIDEPOST, "run", "--replay", *files], stdout=subprocess.PIPE) as kiosk:
        replies = [json.loads(line) for line in kiosk.stdout]
        _, status, usage = os.wait4(kiosk.pid, 0)
    if status:
        sys.exit("The replay failed.")
    return replies, usage


def whole_files(files: list[Path]) -> list[dict]:
    """The replies when nothing is done until the recording has ended."""
    lines = "".join(json.dumps({"audio": str(file), "new": True}) + "\n" for file in files)
    output = subprocess.check_output([GUIDEPOST, "ask", "--batch"], input=lines, text=True)
    return [json.loads(line) for line in output.splitlines()]


def report(folder: Path) -> None:
    (folder / "empty.wav").touch()
    started = time.monotonic()
    _, start_up = replay([folder / "empty.wav"])
    print(f"Start, one tap and exit: {time.monotonic() - started:.2f} s")
    print("pause s | median ms | worst ms | of a whole pass | same reply | CPU ms | peak MiB")
    for pause_s in PAUSES_S:
        files = sorted(folder.glob(f"{pause_s}-*.wav"))
        (replies, usage), wholes = replay(files), whole_files(files)
        latencies = [reply["latency_ms"] for reply in replies]
        whole_ms = np.median([sum(reply["ms"].values()) for reply in wholes])
        same = sum(a["answer"] == b["answer"] for a, b in zip(replies, wholes, strict=True))
        cpu_ms = 1000 * (sum(usage[:2]) - sum(start_up[:2])) / len(files)
        print(
            f"{pause_s:7} | {np.median(latencies):9.1f} | {max(latencies):8.1f} | "
            f"{np.median(latencies) / whole_ms:15.2f} | {same:4} of {len(files):<2} | "
            f"{cpu_ms:6.0f} | {usage.ru_maxrss / 1024:8.0f}"
        )


if __name__ == "__main__":
    from concurrent.futures import ProcessPoolExecutor

    with tempfile.TemporaryDirectory() as scratch:
        # Elsewhere, since a child's peak memory is never reported as less than its parent's.
        with ProcessPoolExecutor(1) as elsewhere:
            elsewhere.submit(write_recordings, scratch, "".join(sys.argv[1:2])).result()
        report(Path(scratch))
