"""Picovoice's coffee orders: human speech, heard with their grammar as phrasings and names."""

import argparse
import re
import tempfile
from pathlib import Path

import numpy as np
import yaml

from bench.speech.acoustics import recordings, with_noise
from bench.speech.grammar import install_grammar
from firmware_app.messages import Context
from firmware_app.settings.config import SpeechSettings
from firmware_app.speech.audio import read_audio
from firmware_app.speech.recogniser import Recogniser

_NOISES = ("blanket-coffee-shop", "picovoice-kitchen")
_RATIOS_DB = range(6, 25, 3)


def barista(grammar_file: Path, folder: Path) -> Recogniser:
    grammar = yaml.safe_load(grammar_file.read_bytes())["context"]
    phrasings = [
        re.sub(r":\w+", "", expression).replace(", ", "|").replace("[", "(").replace("]", ")")
        for expression in grammar["expressions"]["orderDrink"]
    ]
    paths, knowledge = install_grammar(phrasings, grammar["slots"], folder)
    return Recogniser(paths, SpeechSettings(), knowledge)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds coffee-orders/ and noise/")
    data = parser.parse_args().data
    orders = list(recordings(data / "coffee-orders"))
    noises = [read_audio(data / "noise" / f"{name}.flac") for name in _NOISES]
    rng, shares = np.random.default_rng(0), []
    with tempfile.TemporaryDirectory() as folder:
        recogniser = barista(data / "coffee-orders" / "grammar.yaml", Path(folder))
        for ratio in _RATIOS_DB:
            right = 0
            for number, (clip, row) in enumerate(orders):
                noisy = with_noise(clip, noises[(number + ratio) % len(noises)], ratio, rng)
                readings = recogniser.hear(noisy, Context()).readings
                wanted = sorted(value.strip() for value in row["slots"].values())
                right += bool(readings) and sorted(readings[0].names) == wanted
            shares.append(100 * right / len(orders))
            print(f"{ratio} dB: {shares[-1]:.1f}% of {len(orders)} orders fully right", flush=True)
    print(f"mean: {np.mean(shares):.1f}%")


if __name__ == "__main__":
    main()
