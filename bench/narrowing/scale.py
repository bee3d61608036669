"""CPU time of narrowing in a made-up town of 1,000 places, and in one of 100,000.

python -m bench.narrowing.scale
"""

import random
import tempfile
import time
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from statistics import median

from firmware_app.guide.guide import Guide
from firmware_app.knowledge.building import build
from firmware_app.knowledge.categories import with_broader
from firmware_app.knowledge.records import COLUMN, Dataset, Record, Source
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import Context, Point
from firmware_app.settings.config import Settings
from firmware_app.settings.paths import Paths

TURNS = ("somewhere to eat", "something else", "Thai", "in the north", "with wifi", "open now")
FACTS = {
    "cuisine": ("thai", "italian", "indian", "greek", "sushi", "burger", "korean", "turkish"),
    "wifi": ("yes", "no"),
    "hours": [f"Mo-Su {opens:02}:00-{closes}:00" for opens in range(7, 15) for closes in (18, 22)],
    f"{COLUMN}area": ("north", "south", "east", "west"),
}


def town(size: int, centre: Point) -> Dataset:
    rng, records, reach = random.Random(0), [], size**0.5 / 3000
    for number in range(size):
        point = Point(*(degrees + rng.uniform(-reach, reach) for degrees in centre))
        record = Record(f"town:{number}", "venue", f"Number {number}x", point, 0.3)
        record.add("category", *with_broader([rng.choice(("restaurant", "cafe", "bookshop"))]))
        for attribute, values in FACTS.items():
            record.add(attribute, rng.choice(values))
        records.append(record)
    return Dataset(Source("town", "Made up", "2026"), records)


def main() -> None:
    settings = Settings()
    for size in (1_000, 100_000):
        with tempfile.TemporaryDirectory() as home:
            paths = replace(Paths.resolve(), home=Path(home))
            build(paths.site_database, [town(size, settings.site.location)])
            guide = Guide(paths, settings, Knowledge(paths.site_database, paths.world_database))
            situation = guide.situation(datetime(2027, 3, 10, 12), clock_trusted=True)
            times_ms = {turn: [] for turn in TURNS}
            for _ in range(5):
                context = Context()
                for turn in TURNS:
                    started = time.process_time()
                    _, context = guide.turn(turn, context, situation)
                    times_ms[turn].append(1000 * (time.process_time() - started))
            print(f"{size:7,} places, ms:", {t: round(median(ms)) for t, ms in times_ms.items()})


if __name__ == "__main__":
    main()
