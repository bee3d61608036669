"""Invented places, events and answers, and the cost of a command that is given them."""

import os
import random
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path

GUIDEPOST = str(Path(sys.executable).with_name("guidepost"))
KINDS = ["Cafe", "Museum", "Hotel", "Pharmacy", "Restaurant", "Bakery"]
GOODS = ["umbrellas", "stamps", "maps", "bikes", "boats", "skates", "towels", "chargers", "prams"]


def name(chance: random.Random) -> str:
    return "".join(
        chance.choice("bdfgklmnprstv") + chance.choice("aeiou") for _ in range(4)
    ).title()


def sheet(size: int) -> str:
    chance = random.Random(size)
    rows = ["Name,Type,Address,Lat,Lon,Hours,Phone"]
    for number in range(size):
        word = name(chance)
        kind, lat, lon = chance.choice(KINDS), chance.uniform(60, 60.4), chance.uniform(24.5, 25.4)
        rows.append(
            f"{word} {kind},{kind},{number} Long Road,{lat:.5f},{lon:.5f},"
            f"Mon-Fri 9-{chance.randint(3, 8)},09 {number:07}"
        )
    return "\n".join(rows)


def events(size: int, first: date) -> str:
    chance, rows = random.Random(size), ["Event,Category,Start date,Start time,End time,Venue"]
    for _ in range(size):
        day = first + timedelta(days=chance.randrange(365))
        rows.append(f"{name(chance)} Night,Concert,{day},19:00,22:00,Ateneum")
    return "\n".join(rows)


def answers(size: int) -> str:
    chance, rows = random.Random(size), ["Question,Answer"]
    for number in range(size):
        asked = f"Can I borrow {chance.choice(GOODS)} for the {name(chance).lower()} tour?"
        rows.append(f"{asked},Yes: ask at desk {number}.")
    return "\n".join(rows)


def cost(*arguments: str) -> tuple[float, float]:
    """Of a whole `guidepost` process: seconds of CPU, and peak MiB."""
    process = subprocess.Popen([GUIDEPOST, *arguments], stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return used.ru_utime + used.ru_stime, used.ru_maxrss / 1024
