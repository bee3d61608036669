"""Picovoice's coffee orders: human speech, heard with their grammar as phrasings and names."""

import argparse
import re
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import tomlkit
import yaml

from bench.speech.acoustics import recordings, with_noise
from firmware_app.knowledge.building import build
from firmware_app.knowledge.records import Dataset, Record, Source
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.phrasings import sentences
from firmware_app.messages import Context
from firmware_app.settings.config import SpeechSettings
from firmware_app.settings.paths import Paths
from firmware_app.speech.audio import read_audio
from firmware_app.speech.names.language_model import LANGUAGE_MODEL_FILE, write_language_model
from firmware_app.speech.recogniser import Recogniser

_NOISES = ("blanket-coffee-shop", "picovoice-kitchen")
_RATIOS_DB = range(6, 25, 3)


def barista(grammar_file: Path, folder: Path) -> Recogniser:
    """The product's recogniser, on assets that differ only in their phrasings and names."""
    grammar = yaml.safe_load(grammar_file.read_bytes())["context"]
    phrasings = [
        re.sub(r":\w+", "", expression).replace(", ", "|").replace("[", "(").replace("]", ")")
        for expression in grammar["expressions"]["orderDrink"]
    ]
    (folder / "phrasings").mkdir()
    (folder / "phrasings" / "orders.toml").write_text(tomlkit.dumps({"order": {"say": phrasings}}))
    records = [
        Record(f"menu:{name}", kind, name, prior=0.5)
        for kind, names in grammar["slots"].items()
        for name in names
    ]
    build(folder / "site.sqlite", [Dataset(Source("menu", "Picovoice", "2018"), records)])
    build(folder / "world.sqlite", [])

    real = Paths.resolve()
    paths = replace(real, assets=folder)
    speech = paths.built / "speech"
    speech.mkdir(parents=True)
    paths.downloads.symlink_to(real.downloads)
    (speech / "base").symlink_to(real.built / "speech" / "base")
    write_language_model(sentences(folder, 20_000), speech / LANGUAGE_MODEL_FILE)
    knowledge = Knowledge(folder / "site.sqlite", folder / "world.sqlite")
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
