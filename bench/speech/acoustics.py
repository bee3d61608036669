"""Recordings, and the noise and rooms that they are played in."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from rapidfuzz.distance import Levenshtein

from firmware_app.language.text import words
from firmware_app.messages import SAMPLE_RATE, Samples
from firmware_app.speech.audio import read_audio

_FRAME = 2048


def recordings(folder: Path) -> Iterator[tuple[Samples, dict[str, Any]]]:
    """Each file in the folder's index.jsonl, with its line."""
    for line in (folder / "index.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        yield read_audio(folder / row["file"]), row


def word_error_rate(said: list[str], heard: list[str]) -> float:
    """In per cent."""
    errors = sum(map(Levenshtein.distance, map(words, said), map(words, heard)))
    return 100 * errors / sum(len(words(text)) for text in said)


def with_noise(speech: Samples, noise: Samples, snr_db: float, rng: np.random.Generator) -> Samples:
    """The ratio is that of the loudest frames of each, as in Picovoice's benchmarks."""
    noise = np.resize(np.roll(noise, rng.integers(len(noise))), len(speech))
    return _levelled(speech + noise * _loudest(speech) / _loudest(noise) / 10 ** (snr_db / 20))


def in_room(speech: Samples, response: Samples) -> Samples:
    response = response[np.abs(response).argmax() :]
    size = len(speech) + len(response)
    echoed = np.fft.irfft(np.fft.rfft(speech, size) * np.fft.rfft(response, size), size)
    return _levelled(echoed[: len(speech)])


def made_up_room(rng: np.random.Generator) -> Samples:
    """A direct sound, then a tail of noise that dies away, the treble first."""
    decay_s, direct_db = rng.uniform(0.3, 1.0), rng.uniform(-8, 6)
    seconds = np.arange(int(decay_s * SAMPLE_RATE)) / SAMPLE_RATE
    white = rng.normal(size=len(seconds))
    bass = np.convolve(white, np.ones(4) / 2, "same")
    tail = bass * 1000 ** (-seconds / decay_s) + white * 1000 ** (-1.5 * seconds / decay_s)
    tail[0] = np.sqrt((tail**2).sum()) * 10 ** (direct_db / 20)
    return _levelled(tail)


def _loudest(samples: Samples) -> float:
    frames = samples[: len(samples) // _FRAME * _FRAME].reshape(-1, _FRAME)
    return float(np.sqrt((frames**2).sum(axis=1).max()))


def _levelled(samples: Samples) -> Samples:
    return np.asarray(samples * 0.6 / np.abs(samples).max(), np.float32)
