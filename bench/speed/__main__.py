"""Guidepost beside Moonshine, faster-whisper and PocketSphinx: the same audio, one core each."""

import argparse
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from bench.speed.clips import write_clips
from bench.speed.rows import Benchmark
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.sources import open_knowledge

_PARTS = ("peers", "button", "wake", "half", "eighth", "memory", "commands")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.speed", description=__doc__)
    parser.add_argument("cache", type=Path, help="a folder for the synthetic speech")
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    parser.add_argument("--questions", type=int, default=100)
    parser.add_argument("--visits", type=int, default=30, help="how many are played in real time")
    parser.add_argument(
        "--faster-whisper", default="base", metavar="MODEL", help="a CTranslate2 name or folder"
    )
    arguments = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        knowledge = open_knowledge(replace(Paths.resolve(), home=folder / "base"))
        clips = write_clips(knowledge, arguments.questions, arguments.cache, folder)
        benchmark = Benchmark(
            clips, arguments.visits, arguments.cache, folder, arguments.faster_whisper
        )
        print("| measure | figure | target | |\n|---|---|---|---|")
        for part in arguments.only:
            getattr(benchmark, part)()


if __name__ == "__main__":
    main()
