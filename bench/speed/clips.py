"""The audio: questions about names, in voices and wordings that nothing was fitted on."""

from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
import soundfile

from bench.speech.questions import WORDINGS, Question, ask_about, large_cities, names_of
from bench.wake.measure import VOICES
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import SAMPLE_RATE, Samples
from firmware_app.settings.config import Settings

_RELEASE = SAMPLE_RATE // 5
_AUDIBLE = 0.02  # of the peak
_HISS = 3e-4  # no microphone gives digital silence


@dataclass(frozen=True)
class Clip:
    name: str
    released: Path  # 200 ms after the last word
    cut: Path  # at the last word
    woken: Path  # after the wake phrase, and ending at the last word


def write_clips(knowledge: Knowledge, count: int, cache: Path, folder: Path) -> list[Clip]:
    """Venues and large cities in turn."""
    groups = (
        ask_about(names_of(entities, "report"), count // 2, WORDINGS["report"][kind], VOICES)
        for kind, entities in (
            ("venue", knowledge.of_kind("venue")),
            ("city", large_cities(knowledge)),
        )
    )
    clips, rng = [], np.random.default_rng(0)
    for number, question in enumerate(chain(*zip(*groups, strict=True))):
        said = to_last_word(question.audio(cache))
        takes = np.pad(said, (0, _RELEASE)), said, after_phrase(question, cache)
        files = [folder / f"{number}-{take}.wav" for take in range(len(takes))]
        for file, samples in zip(files, takes, strict=True):
            soundfile.write(file, samples + rng.normal(0, _HISS, len(samples)), SAMPLE_RATE)
        clips.append(Clip(question.names[0], *files))
    return clips


def after_phrase(question: Question, cache: Path) -> Samples:
    phrase = Question(f"{Settings().wake.phrase}.", question.voice)
    return np.concatenate([to_last_word(each.audio(cache)) for each in (phrase, question)])


def to_last_word(samples: Samples) -> Samples:
    loudness = np.abs(samples)
    return samples[: np.flatnonzero(loudness > _AUDIBLE * loudness.max())[-1]]
