"""Transcribes synthetic audio guides, and looks for their names by spelling and by sound.

    python bench/recorded_guides.py [SEED]

Half of the names are of the default town's places, and half are invented and in no table.
Absent names, which are made of the same syllables, and everyday words should find nothing.
The threshold of knowledge/soundalikes.py was set on seed 0.
"""

import random
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import soundfile
from rapidfuzz.distance import Levenshtein
from speech.questions import _piper

from firmware_app.knowledge.soundalikes import soundalikes
from firmware_app.language.text import spelling_key, words
from firmware_app.messages import SAMPLE_RATE
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.adding import add_sources
from firmware_app.upkeep.catalogue import read_catalogue
from firmware_app.upkeep.sources import open_knowledge

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium")
NAMES_A_GUIDE = 30
SENTENCES = (
    "The next stop on our walk is {}, which has stood here for over a century.",
    "Many visitors say that {} was the best part of their stay.",
    "If you look to your left, you can see {} behind the trees.",
    "After the great fire, the town gave {} a new copper roof.",
    "Local people have told stories about {} since the harbour was built.",
)
FILLERS = (
    "Take a moment to look at the carvings above the door.",
    "The stone came by barge from a quarry in the north, and the work took eleven years.",
    "When you are ready, cross the street and follow the railings down to the water.",
)
EVERYDAY = """mayor ticket money weather bridge castle garden station painter window winter summer
church market island mountain village soldier architect festival language museum children bishop
tower tunnel fountain palace library prison"""
PARTS = (
    ("Wren", "Ash", "Kel", "Thorn", "Dra", "Mal", "Quen", "Bry", "Os", "Gwyn", "Tol", "Hav", "Zel"),
    ("", "", "a", "ing", "en", "i", "er", "o"),
    ("holt", "wick", "mere", "brough", "vaux", "dahl", "ski", "combe", "leigh", "quist", "garth"),
)


def recording(voice, names, chance):
    sentences = [
        each
        for name in names
        for each in (chance.choice(SENTENCES).format(name), chance.choice(FILLERS))
    ]
    pauses = (np.zeros(int(chance.uniform(0.25, 1.4) * SAMPLE_RATE)) for _ in sentences)
    parts = zip(map(_piper(voice).say, sentences), pauses, strict=True)
    return " ".join(sentences), np.concatenate([each for pair in parts for each in pair])


def main(seed):
    chance, total = random.Random(seed), Counter()
    invented = sorted({"".join(map(chance.choice, PARTS)) for _ in range(400)})
    chance.shuffle(invented)
    for voice in VOICES:
        with TemporaryDirectory() as folder:
            paths = replace(Paths.resolve(), home=Path(folder))
            venues = open_knowledge(paths).of_kind("venue")[:300]
            short = sorted({each.name for each in venues if 0 < len(words(each.name)) <= 3})
            names = {
                "listed": chance.sample(short, NAMES_A_GUIDE // 2),
                "invented": [invented.pop() for _ in range(NAMES_A_GUIDE // 2)],
            }
            script, samples = recording(voice, [*names["listed"], *names["invented"]], chance)
            soundfile.write(file := Path(folder, "walk.mp3"), samples, SAMPLE_RATE)
            started = time.process_time()
            add_sources(paths, [file])
            total.update(cpu=time.process_time() - started, seconds=len(samples) / SAMPLE_RATE)
            transcript = read_catalogue(paths).named("walk").path(paths).read_text()
            slips = Levenshtein.distance(words(script), words(transcript))
            total.update(slips=slips, words=len(words(script)))
            site = open_knowledge(paths).databases[0]
            names["absent"] = [invented.pop() for _ in range(50)]
            names["everyday"] = EVERYDAY.split()
            for sort, listed in names.items():
                for name in listed:
                    is_spelt = f" {spelling_key(name)} " in f" {spelling_key(transcript)} "
                    alike = soundalikes(site, name.split())
                    total.update({sort: 1, f"{sort} spelt": is_spelt})
                    total[f"{sort} found"] += bool(is_spelt or alike)
    print(
        f"{total['seconds'] / 60:.1f} min in {total['cpu']:.0f} s of CPU;"
        f" {total['slips'] / total['words']:.1%} word errors"
    )
    for sort in names:
        spelt, found = total[f"{sort} spelt"], total[f"{sort} found"]
        print(f"{sort:9} of {total[sort]}: {spelt:d} by spelling, {found} by spelling or sound")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1)
