"""Every feature through each interface that has it, on a usual site and on one ten times as large.

python -m bench.features

The usual site is the default town with 1,000 more places, 100 events, 100 answers and two leaflets.
"""

import json
import os
import re
import subprocess
import time
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from websockets.sync.client import connect

from bench.invented import GUIDEPOST, answers, cost, events, sheet

LEAFLETS = [Path(__file__).parent / f"prose/leaflets/{each}.md" for each in ("Douro", "Alhambra")]
AT = "2027-03-10T11:00"
REPEATS = 5
QUESTIONS = {
    "a world fact": "how many people live in Lyon",
    "a ranking": "what are the three longest rivers in Asia",
    "hours": "is the Ateneum open on Sunday",
    "nearest, with filters": "where is the closest bakery that is open now",
    "a count": "how many hotels are there",
    "events": "what is on this weekend",
    "narrowing": "I would like somewhere to eat",
    "a FAQ": "is the tap water okay to drink",
    "prose": "where does the Douro rise",
    "a summary": "tell me about the Alhambra",
    "a broad topic": "architecture",
    "unknown": "who invented the paper clip",
}

Row = tuple[str, float, float | None]  # what, milliseconds, peak MiB


def commands(folder: Path, scale: int) -> Iterator[Row]:
    prose = "\n\n".join(each.read_text(encoding="utf-8") for each in LEAFLETS * (scale - 1))
    case = json.dumps({"id": "one", "turns": [{"say": QUESTIONS["hours"], "kind": "answer"}]})
    texts = {
        "places.csv": sheet(1000 * scale),
        "events.csv": events(100 * scale, date.fromisoformat(AT[:10])),
        "answers.csv": answers(100 * scale),
        "reading.md": re.sub("(?m)^# ", "## ", prose) or "Nothing more is written here.",
        "cases.jsonl": "\n".join([case] * 20 * scale),
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    *files, cases = (str(folder / name) for name in texts)
    backup = str(folder / "backup.zip")
    for title, *arguments in (
        ("kb add, all of it", "kb", "add", *files, *map(str, LEAFLETS)),
        ("kb add, one leaflet more", "kb", "add", str(LEAFLETS[0]), "--name", "again"),
        ("kb undo", "kb", "undo"),
        ("kb fix", "kb", "fix", "Ateneum", "phone", "09 1234567"),
        ("kb notice", "kb", "notice", "Ateneum", "The lift is out of order", "--until", "Friday"),
        ("kb list", "kb", "list"),
        ("kb show", "kb", "show", "Ateneum"),
        ("ask", "ask", QUESTIONS["hours"]),
        ("ask, of prose", "ask", QUESTIONS["prose"]),
        ("ask --screen", "ask", "--screen", str(folder / "screen.png"), "where is the Ateneum"),
        ("check, 20 or 200 cases", "check", cases),
        ("log", "log"),
        ("backup", "backup", backup),
        ("restore", "restore", backup),
    ):
        cpu, peak = cost(*arguments)
        yield title, 1000 * cpu, peak


def batch() -> Iterator[Row]:
    lines = (json.dumps({"text": text, "at": AT, "new": True}) for text in QUESTIONS.values())
    asked = "\n".join([*lines] * REPEATS)
    done = subprocess.run(
        [GUIDEPOST, "ask", "--batch"], input=asked, capture_output=True, text=True
    )
    times = [json.loads(line)["ms"]["answer"] for line in done.stdout.splitlines()]
    for number, title in enumerate(QUESTIONS):
        yield f"batch: {title}", median(times[number :: len(QUESTIONS)]), None


def panel() -> Iterator[Row]:
    """From the text box, through the kiosk's loop, until the page has the screen."""
    command = [GUIDEPOST, "run", "--panel", "--port", "0", "--at", AT]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as kiosk:
        try:
            host = next(m[1] for line in kiosk.stderr if (m := re.search(r"http://([\w:]+)", line)))
            with connect(f"ws://{host}/kiosk", origin=f"http://{host}", max_size=None) as page:
                times = [_round_trip(page, text) for text in [*QUESTIONS.values()] * 2]
        finally:
            kiosk.terminate()
    yield "panel and loop: median question", median(times[len(QUESTIONS) :]), None
    yield "panel and loop: slowest question", max(times[len(QUESTIONS) :]), None


def _round_trip(page, text: str) -> float:
    time.sleep(0.25)  # the panel's rate limit
    started = time.perf_counter()
    page.send(json.dumps({"do": "ask", "text": text}))
    while f'"heard": "{text}"' not in page.recv(timeout=30):
        pass
    return 1000 * (time.perf_counter() - started)


def measure(scale: int) -> list[Row]:
    with TemporaryDirectory() as folder:
        os.environ["GUIDEPOST_HOME"] = f"{folder}/home"
        return [*commands(Path(folder), scale), *batch(), *panel()]


def main() -> None:
    print(f"{'':36}{'usual':>19}{'ten times':>19}  ratio")
    for usual, large in zip(measure(1), measure(10), strict=True):
        cells = (
            f"{ms:7.0f} ms" + (f"{mib:5.0f} MiB" if mib else " " * 9)
            for _, ms, mib in (usual, large)
        )
        print(f"{usual[0]:36}{''.join(cells)}{large[1] / max(usual[1], 1):7.1f}")


if __name__ == "__main__":
    main()
