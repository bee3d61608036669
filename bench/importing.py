"""Times `kb add` and `kb fix` as whole processes, on invented places, and then answers.

python -m bench.importing [SIZE...]
"""

import os
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.invented import cost, sheet
from firmware_app.kiosk.answerer import Answerer
from firmware_app.settings.config import Settings
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.sources import open_knowledge

QUESTIONS = ["where is the nearest pharmacy", "is the Ateneum open", "what is the capital of Peru"]


def timed(title: str, *arguments: str) -> None:
    cpu, peak = cost(*arguments)
    print(f"{title:28} {cpu:5.1f} s CPU {peak:4.0f} MiB", flush=True)


def slowdown(default: Paths) -> str:
    """Of each question against the default town, in CPU time and taking turns."""
    answerers = [
        Answerer(each, Settings(), open_knowledge(each)) for each in (default, Paths.resolve())
    ]
    ratios = []
    for question in QUESTIONS:
        spent = [[], []]
        for _ in range(30):
            for answerer, times in zip(answerers, spent, strict=True):
                answerer.conversation.reset()
                started = time.process_time()
                answerer.ask(question)
                times.append(time.process_time() - started)
        ratios.append(f"{median(spent[1]) / median(spent[0]):.1f}x")
    return " ".join(ratios)


def main() -> None:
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


if __name__ == "__main__":
    main()
