"""Times `kb add` and `kb fix` as whole processes, on invented places, and then answers.

python bench/importing.py [SIZE...]
"""

import os
import random
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from firmware_app.kiosk.desk import Desk
from firmware_app.settings.config import Settings
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.sources import open_knowledge

GUIDEPOST = str(Path(sys.executable).with_name("guidepost"))
KINDS = ["Cafe", "Museum", "Hotel", "Pharmacy", "Restaurant", "Bakery"]
QUESTIONS = ["where is the nearest pharmacy", "is the Ateneum open", "what is the capital of Peru"]


def sheet(size: int) -> str:
    chance = random.Random(size)
    rows = ["Name,Type,Address,Lat,Lon,Hours,Phone"]
    for number in range(size):
        word = "".join(chance.choice("bdfgklmnprstv") + chance.choice("aeiou") for _ in range(4))
        kind, lat, lon = chance.choice(KINDS), chance.uniform(60, 60.4), chance.uniform(24.5, 25.4)
        rows.append(
            f"{word.title()} {kind},{kind},{number} Long Road,{lat:.5f},{lon:.5f},"
            f"Mon-Fri 9-{chance.randint(3, 8)},09 {number:07}"
        )
    return "\n".join(rows)


def timed(title: str, *arguments: str) -> None:
    started = time.perf_counter()
    process = subprocess.Popen([GUIDEPOST, *arguments], stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    assert status == 0, title
    cpu, wall = used.ru_utime + used.ru_stime, time.perf_counter() - started
    print(
        f"{title:28} {cpu:5.1f} s CPU {wall:5.1f} s wall {used.ru_maxrss / 1024:4.0f} MiB",
        flush=True,
    )


def slowdown(default: Paths) -> str:
    """Of each question against the default town, in CPU time and taking turns."""
    desks = [Desk(each, Settings(), open_knowledge(each)) for each in (default, Paths.resolve())]
    ratios = []
    for question in QUESTIONS:
        spent = [[], []]
        for _ in range(30):
            for desk, times in zip(desks, spent, strict=True):
                desk.conversation.reset()
                started = time.process_time()
                desk.ask(question)
                times.append(time.process_time() - started)
        ratios.append(f"{median(spent[1]) / median(spent[0]):.1f}x")
    return " ".join(ratios)


with TemporaryDirectory() as folder:
    os.environ["GUIDEPOST_HOME"] = f"{folder}/home"
    default = replace(Paths.resolve(), home=Path(folder) / "default")
    timed(
        "the Helsinki extract",
        "kb",
        "add",
        str(Paths.resolve().downloads / "helsinki/Helsinki.osm.pbf"),
    )
    for size in map(int, sys.argv[1:] or ["1000", "25000", "100000"]):
        (file := Path(folder) / "places.csv").write_text(sheet(size))
        timed(f"{size:,} places", "kb", "add", str(file))
        timed("  then one correction", "kb", "fix", "Ateneum", "phone", f"09 {size}")
    # Last, since a child process starts with its parent's peak memory.
    print("  answers take", slowdown(default))
