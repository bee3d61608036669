"""The engines side by side, with and without the open vocabulary. It fetches Moonshine tiny."""

import argparse
from pathlib import Path

from bench.speech.names import Bench
from bench.speech.questions import WORDINGS, ask_about, large_cities, names_of
from bench.wake.measure import VOICES
from firmware_app.neural.fetching import fetch
from firmware_app.neural.manifest import read_manifest
from firmware_app.settings.config import SpeechSettings
from firmware_app.settings.paths import Paths
from firmware_app.speech.recogniser import Recogniser
from firmware_app.upkeep.sources import open_knowledge

_EACH = 60  # venues and cities


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path, help="a folder for the synthetic speech")
    parser.add_argument("models", nargs="*", help="more values of speech.model")
    arguments = parser.parse_args()
    paths = Paths.resolve()
    [moonshine] = (entry for entry in read_manifest() if entry.name == "moonshine-tiny")
    fetch(moonshine, paths.downloads)
    knowledge = open_knowledge(paths)
    entities = {"venue": knowledge.of_kind("venue"), "city": large_cities(knowledge)}
    groups = {
        kind: ask_about(names_of(some, "report"), _EACH, WORDINGS["report"][kind], VOICES)
        for kind, some in entities.items()
    }
    for model in ("base", "tiny", str(paths.downloads / moonshine.name), *arguments.models):
        recogniser = Recogniser(paths, SpeechSettings(model=model), knowledge)
        bench = Bench(recogniser, knowledge, arguments.cache)
        print(f"{model}\n  plain:", bench.plain(groups["venue"] + groups["city"]))
        print("  with names:", bench.known(groups, lambda samples: samples), flush=True)


if __name__ == "__main__":
    main()
