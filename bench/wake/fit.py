"""Fits the second look's weights, which serve every phrase. "jarvis" is kept out for the report.

Positives are people saying "alexa" and "computer", and synthetic voices saying phrases.toml.
Negatives are near misses, and half of the background and of the accented sentences.
"""

import argparse
import pickle
import tomllib
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from bench.speech.acoustics import in_room, made_up_room, recordings, with_noise
from bench.speech.questions import Question
from firmware_app.messages import SAMPLE_RATE, Samples
from firmware_app.settings.paths import Paths
from firmware_app.speech.wake.detector import WakeDetector
from firmware_app.speech.wake.judge import RULES, Verdict
from firmware_app.speech.wake.phrase import Phrase

TUNING = tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))
_RECORDED = ("alexa", "computer")
_VOICES = ("en_US-john-medium", "en_US-ljspeech-medium")
_TALK_CLIPS = 12  # of the background, for each synthetic phrase
_RIDGE = 0.02
_ROUNDS = 30

Trial = tuple[str, str, list[Verdict]]  # phrase, kind, and the verdict on each candidate


def clips(phrase: str, data: Path, cache: Path) -> Iterator[tuple[str, Samples]]:
    """Each with its kind: "people", "synthetic", or one of the negatives."""
    rng = np.random.default_rng(list(phrase.encode()))
    noises = [noise for noise, _ in recordings(data / "noise")]

    def noisy(samples: Samples) -> Samples:
        return with_noise(
            np.pad(samples, SAMPLE_RATE // 2), noises[rng.integers(len(noises))], 10, rng
        )

    talk = [clip for clip, _ in recordings(data / "background")][::2]
    if phrase in _RECORDED:
        yield from (("people", noisy(clip)) for clip, _ in recordings(data / f"wake-{phrase}"))
    else:
        talk = [talk[number] for number in rng.permutation(len(talk))[:_TALK_CLIPS]]
    yield from (("talk", clip) for clip in talk)
    sentences = [clip for clip, _ in recordings(data / "accented")][::2]
    yield from (("talk", sentences[n]) for n in rng.permutation(len(sentences))[: len(talk)])
    for number, frame in enumerate(TUNING["frames"]):
        said = Question(frame.format(phrase), _VOICES[number % 2]).audio(cache)
        yield "synthetic", noisy(in_room(said, made_up_room(rng)) if number % 5 == 4 else said)
    for number, near_miss in enumerate(TUNING["near_misses"][phrase]):
        said = Question(near_miss, _VOICES[number % 2]).audio(cache)
        yield "near miss", noisy(said) if number % 3 else said


def trials(phrase: str, model: str, data: Path, cache: Path) -> list[Trial]:
    path = cache / f"{phrase}-{model}.pickle"
    if not path.exists():
        detector, found = WakeDetector(Paths.resolve(), Phrase(phrase), model=model), []
        for kind, samples in clips(phrase, data, cache):
            detector.reset()
            candidates = detector.candidates(np.pad(samples, (0, SAMPLE_RATE // 2)))
            found.append((phrase, kind, [candidate.verdict for candidate in candidates]))
        path.write_bytes(pickle.dumps(found))
    return pickle.loads(path.read_bytes())


def fit(tried: list[Trial]) -> np.ndarray:
    """Logistic regression, where a positive clip counts by its best candidate. Ends in a bias."""
    rows = [
        (kind, np.array([(v.lift, -v.cost, 1) for v in found])) for _, kind, found in tried if found
    ]
    positives = [found for kind, found in rows if kind in ("people", "synthetic")]
    negatives = np.vstack([found for kind, found in rows if kind in ("talk", "near miss")])
    truth = np.r_[np.ones(len(positives)), np.zeros(len(negatives))]
    weights = np.zeros(negatives.shape[1])
    for _ in range(_ROUNDS):
        best = [found[(found @ weights + 1e-6 * found[:, 0]).argmax()] for found in positives]
        inputs = np.vstack([*best, negatives])
        chance = 1 / (1 + np.exp(-inputs @ weights))
        ridge = _RIDGE * np.diag(np.r_[np.ones(len(weights) - 1), 0])
        curvature = (inputs.T * chance * (1 - chance)) @ inputs + ridge
        weights += np.linalg.solve(curvature, inputs.T @ (truth - chance) - ridge @ weights) / 2
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds wake-*/, background/, accented/ and noise/")
    parser.add_argument("cache", type=Path, help="for speech and scores; empty it after a change")
    parser.add_argument("--model", choices=RULES, default="base")
    arguments = parser.parse_args()
    arguments.cache.mkdir(parents=True, exist_ok=True)
    tried = [
        t
        for p in TUNING["near_misses"]
        for t in trials(p, arguments.model, arguments.data, arguments.cache)
    ]
    lift_weight, cost_weight, _ = fit(tried)
    print(f"Weights: lift {lift_weight:.2f}, cost {cost_weight:.2f}")
    for kind in sorted({kind for _, kind, _ in tried}):
        clips = [found for _, each, found in tried if each == kind]
        woke = sum(any(map(RULES[arguments.model].accepts, found)) for found in clips)
        print(f"{kind}: the detector as it stands wakes on {woke} of {len(clips)}")
        for sides in range(3):
            scores = [
                [lift_weight * v.lift - cost_weight * v.cost for v in found if v.sides == sides]
                for found in clips
            ]
            over = (f"{t}: {sum(max(s, default=t) > t for s in scores)}" for t in range(-1, 6))
            print(f"  with words on {sides} sides, over", ", ".join(over))


if __name__ == "__main__":
    main()
