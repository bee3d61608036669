"""Spoken questions about names in the knowledge base, and about names that are not in it."""

import io
import json
import random
import subprocess
import tomllib
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
from huggingface_hub import hf_hub_download

from firmware_app.knowledge.store import Knowledge
from firmware_app.language.text import spelling_key
from firmware_app.messages import SAMPLE_RATE, Entity, Samples
from firmware_app.settings.paths import Paths
from firmware_app.speech.audio import read_audio, resample
from firmware_app.speech.voice import Voice

WORDINGS = tomllib.loads(Path(__file__).with_name("wordings.toml").read_text(encoding="utf-8"))
_LARGE_CITY = 300_000
_SILENCE = SAMPLE_RATE * 3 // 10


@dataclass(frozen=True)
class Question:
    text: str
    voice: str  # a Piper voice, or "espeak:" and one of espeak-ng's
    names: tuple[str, ...] = ()  # the known names in it

    def audio(self, cache_folder: Path) -> Samples:
        """Synthesised once, since Piper never says a thing the same way twice."""
        path = cache_folder / f"{self.voice}-{zlib.crc32(self.text.encode()):08x}.flac"
        if not path.exists():
            cache_folder.mkdir(parents=True, exist_ok=True)
            soundfile.write(path, np.pad(_say(self.text, self.voice), _SILENCE), SAMPLE_RATE)
        return read_audio(path)


def ask_about(
    names: Sequence[str], count: int, wordings: Sequence[str], voices: Sequence[str]
) -> list[Question]:
    """Each name settles its own wording and voice, so new data leaves most audio cached."""
    questions = []
    for number in range(count):
        name = names[number % len(names)]
        rng = random.Random(f"{name}{number // len(names)}")
        wording = rng.choice(wordings)
        chosen = (name, *rng.sample(names, wording.count("{}") - 1))
        questions.append(Question(wording.format(*chosen), rng.choice(voices), chosen))
    return questions


def as_unknown(questions: Sequence[Question]) -> list[Question]:
    return [replace(question, names=()) for question in questions]


def names_of(entities: Sequence[Entity], part: str) -> list[str]:
    return share_of((entity.name for entity in entities), part)


def share_of(names: Iterable[str], part: str) -> list[str]:
    """A third of all names are for "report", and the rest for "tune". In a fixed, mixed order."""
    numbers = {name: zlib.crc32(key.encode()) for name in names if (key := spelling_key(name))}
    wanted = [name for name, number in numbers.items() if bool(number % 3) == (part == "tune")]
    return sorted(wanted, key=lambda name: (numbers[name], name))


def large_cities(knowledge: Knowledge) -> list[Entity]:
    ranked = knowledge.ranked("city", "population", ascending=False, limit=5000)
    return [city for city, fact in ranked if float(fact.value) > _LARGE_CITY]


def unknown_towns(knowledge: Knowledge, cities500: Path, part: str) -> list[str]:
    """Real places of over 5,000 people that the knowledge base has no name for."""
    towns = json.loads(cities500.read_bytes()).values()
    names = {
        spelling_key(town["name"]): town["name"] for town in towns if town["population"] > 5000
    }
    known = {name.key for name in knowledge.named(names)}
    return share_of((name for key, name in names.items() if key not in known), part)


def same_name(knowledge: Knowledge, said: str, heard: str) -> bool:
    """Whether both can name one entity."""
    first, second = (
        {name.entity.id for name in knowledge.named([spelling_key(text)])} for text in (said, heard)
    )
    return bool(first & second)


def _say(text: str, voice: str) -> Samples:
    if not voice.startswith("espeak:"):
        return _piper(voice).say(text)
    command = ["espeak-ng", "--stdout", "-s", "155", "-v", voice.removeprefix("espeak:")]
    spoken = subprocess.run(command, input=text.encode(), capture_output=True, check=True)
    return resample(*soundfile.read(io.BytesIO(spoken.stdout), dtype="float32"))


@cache
def _piper(voice: str) -> Voice:
    folder = "en/" + voice.replace("-", "/")
    model, _ = (
        hf_hub_download("rhasspy/piper-voices", f"{folder}/{voice}.{suffix}")
        for suffix in ("onnx", "onnx.json")
    )
    return Voice(Paths.resolve(), Path(model))
