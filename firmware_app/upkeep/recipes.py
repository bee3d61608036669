"""What set-up builds, and what each product depends on."""

import pkgutil
from dataclasses import dataclass
from pathlib import Path

from firmware_app.neural.manifest import Entry
from firmware_app.settings.paths import ENGLISH_DIR, KB_DIR, Paths
from firmware_app.upkeep.code_dependencies import Code
from firmware_app.upkeep.ledger import files_in, fingerprint


@dataclass(frozen=True)
class Recipe:
    title: str
    builder: str  # module:function, imported only when it has work to do
    downloads: tuple[str, ...]  # each an entry of the manifest, or entry/file
    data: tuple[Path, ...]
    by_way_of: tuple[str, ...] = ()  # entries that it takes only through an earlier product
    optional: bool = False  # set-up goes on without it if the hub refuses its models

    def build(self, paths: Paths) -> None:
        pkgutil.resolve_name(self.builder)(paths)

    def needs(self, manifest: list[Entry]) -> list[Entry]:
        entries = {entry.name: entry for entry in manifest}
        wanted = (each.partition("/") for each in self.downloads)
        return [entries[name].only([file]) if file else entries[name] for name, _, file in wanted]

    def inputs(self, manifest: list[Entry], code: Code) -> str:
        """Changes when the downloads, the data or any code that the builder can run does."""
        data = [file for path in self.data for file in files_in(path)]
        entries = [*self.needs(manifest), *(e for e in manifest if e.name in self.by_way_of)]
        digests = [sha for entry in entries for sha in entry.files.values()]
        return fingerprint(data, *code.reached_from(self.builder), *digests)


_LANGUAGE = (ENGLISH_DIR / "phrasings", ENGLISH_DIR / "terms")

PRODUCTS = {  # by their places under `Paths.built`
    "world.sqlite": Recipe(
        "the world database",
        "firmware_app.upkeep.world:build_world",
        ("geonames", "factbook"),
        (KB_DIR,),
    ),
    "default-site.sqlite": Recipe(
        "the default town",
        "firmware_app.upkeep.assembly:build_default_site",
        ("helsinki",),
        (KB_DIR, ENGLISH_DIR / "terms"),
        by_way_of=("geonames", "factbook"),
    ),
    "voice": Recipe("the voice", "firmware_app.speech.voice_graphs:split_voice", ("voice",), ()),
    **{
        f"speech/{size}": Recipe(
            f"Whisper {size}",
            f"firmware_app.speech.preparing:prepare_{size}",
            (f"whisper-{size}",),
            (),
            by_way_of=("voice",),
        )
        for size in ("base", "tiny")
    },
    "speech/language-model": Recipe(
        "the language model",
        "firmware_app.speech.preparing:prepare_language_model",
        (),
        _LANGUAGE,
    ),
    "understanding": Recipe(
        "the question model",
        "firmware_app.understanding.intents.training:fit",
        ("minilm", "whisper-base/tokenizer.json"),
        _LANGUAGE,
    ),
    "prose": Recipe(
        "the prose reader",
        "firmware_app.neural.bert_graphs:write_graphs",
        ("reranker", "reader"),
        (),
        optional=True,
    ),
}
