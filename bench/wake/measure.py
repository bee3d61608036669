"""Misses, false wakes and CPU of the wake detector, and of microWakeWord if it is installed."""

import argparse
import importlib.util
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from bench.speech.acoustics import recordings, with_noise
from bench.speech.questions import Question
from bench.wake.fit import TUNING
from firmware_app.messages import SAMPLE_RATE, Samples
from firmware_app.settings.config import Settings
from firmware_app.settings.paths import Paths
from firmware_app.speech.wake.detector import WakeDetector
from firmware_app.speech.wake.phrase import Phrase

_SNR_DB = 10
VOICES = ("en_US-kristin-medium", "en_US-norman-medium", "en_US-bryce-medium")
_QUIET_S = 120
_FRAMES_APART = 100  # a second; closer hits of microWakeWord are one wake

Counter = Callable[[Samples], int]  # of the wakes in a recording


def guidepost(phrase: str, model: str) -> Counter:
    detector = WakeDetector(Paths.resolve(), Phrase(phrase), model=model)
    return lambda samples: len(detector.wakes_in(samples))


def micro_wake_word() -> Counter:
    """Its trained model for "alexa". It has none for the other phrases."""
    from pymicro_wakeword import MicroWakeWord, MicroWakeWordFeatures, Model

    model, features = MicroWakeWord.from_builtin(Model.ALEXA), MicroWakeWordFeatures()

    def count(samples: Samples) -> int:
        model.reset()
        features.reset()
        audio = (np.pad(samples, SAMPLE_RATE // 2) * 32767).astype("<i2").tobytes()
        pieces = (audio[start : start + 2048] for start in range(0, len(audio), 2048))
        frames = (frame for piece in pieces for frame in features.process_streaming(piece))
        hits = np.flatnonzero([model.process_streaming(frame) for frame in frames])
        return int((np.diff(hits, prepend=-np.inf) > _FRAMES_APART).sum())

    return count


def report(label: str, count: Counter, clips: list[Samples], data: Path) -> None:
    rng = np.random.default_rng(1)  # the fit mixes its noise with other seeds
    noises = [noise for noise, _ in recordings(data / "noise")]
    wakes = [
        count(with_noise(np.pad(clip, SAMPLE_RATE // 2), noises[n % len(noises)], _SNR_DB, rng))
        for n, clip in enumerate(clips)
    ]
    talk = np.concatenate([clip for clip, _ in recordings(data / "background")])
    false_wakes, talk_cpu = _timed(count, talk)
    _, quiet_cpu = _timed(count, rng.normal(0, 0.002, _QUIET_S * SAMPLE_RATE).astype(np.float32))
    print(
        f"{label}: missed {wakes.count(0)} of {len(wakes)}, "
        f"woke twice on {sum(n > 1 for n in wakes)}, "
        f"{false_wakes} false in {len(talk) / SAMPLE_RATE / 60:.0f} minutes, "
        f"CPU {quiet_cpu:.2f}% in quiet and {talk_cpu:.2f}% under talk",
        flush=True,
    )


def _timed(count: Counter, samples: Samples) -> tuple[int, float]:
    start = time.process_time()
    return count(samples), 100 * (time.process_time() - start) * SAMPLE_RATE / len(samples)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds wake-*/, background/ and noise/")
    parser.add_argument("cache", type=Path, help="for synthetic speech")
    parser.add_argument("phrases", nargs="*", help="one with no recordings is synthesised")
    parser.add_argument("--model", default="base", help="the value of speech.model")
    arguments = parser.parse_args()
    for phrase in arguments.phrases or ("jarvis", "alexa", "computer", Settings().wake.phrase):
        folder = arguments.data / f"wake-{phrase}"
        if folder.exists():
            label, clips = phrase, [clip for clip, _ in recordings(folder)]
        else:
            texts = dict.fromkeys(frame.format(phrase) for frame in TUNING["frames"])
            label = f"{phrase} (synthetic)"
            clips = [Question(t, voice).audio(arguments.cache) for t in texts for voice in VOICES]
        report(label, guidepost(phrase, arguments.model), clips, arguments.data)
        if phrase == "alexa" and importlib.util.find_spec("pymicro_wakeword"):
            report("alexa, by microWakeWord", micro_wake_word(), clips, arguments.data)


if __name__ == "__main__":
    main()
