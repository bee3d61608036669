"""Sets the product's recogniser up for some other phrasings and names."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import tomlkit

from firmware_app.knowledge.building import build
from firmware_app.knowledge.records import Dataset, Record, Source
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.phrasings import sentences
from firmware_app.settings.paths import Paths
from firmware_app.speech.names.language_model import LANGUAGE_MODEL_FOLDER, write_language_model


def install_grammar(
    phrasings: Sequence[str], classes: Mapping[str, Sequence[str]], folder: Path
) -> tuple[Paths, Knowledge]:
    """Assets in an empty folder that differ from the real ones in nothing else."""
    (folder / "phrasings").mkdir()
    (folder / "phrasings" / "all.toml").write_text(tomlkit.dumps({"all": {"say": phrasings}}))
    records = [
        Record(f"grammar:{name}", kind, name, prior=0.5)
        for kind, names in classes.items()
        for name in names
    ]
    build(folder / "site.sqlite", [Dataset(Source("grammar", "A benchmark", "2026"), records)])
    build(folder / "world.sqlite", [])

    real = Paths.resolve()
    paths = replace(real, assets=folder)
    speech = paths.built / "speech"
    speech.mkdir(parents=True)
    paths.downloads.symlink_to(real.downloads)
    (speech / "base").symlink_to(real.built / "speech" / "base")
    write_language_model(sentences(folder, 20_000), speech / LANGUAGE_MODEL_FOLDER)
    return paths, Knowledge(folder / "site.sqlite", folder / "world.sqlite")
