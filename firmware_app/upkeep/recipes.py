"""What set-up builds, and what each product depends on."""

import ast
import pkgutil
from dataclasses import dataclass
from pathlib import Path

from firmware_app.neural.manifest import Entry
from firmware_app.settings.paths import ENGLISH_DIR, KB_DIR, PACKAGE_DIR, Paths
from firmware_app.upkeep.ledger import files_in, fingerprint


@dataclass(frozen=True)
class Recipe:
    title: str
    builder: str  # module:function, imported only when it has work to do
    downloads: tuple[str, ...]
    data: tuple[Path, ...]

    def build(self, paths: Paths) -> None:
        pkgutil.resolve_name(self.builder)(paths)

    def inputs(self, manifest: list[Entry]) -> str:
        """Changes when the downloads, the data or any code that the builder imports does."""
        code = _code_of(self.builder.partition(":")[0], set())
        data = [file for path in self.data for file in files_in(path)]
        digests = [sha for e in manifest if e.name in self.downloads for sha in e.files.values()]
        return fingerprint([*code, *data], *digests)


_READ_AT_RUN_TIME = ("hearing.json", "listening.toml", "prose.toml", "replies", "screen.toml")
_LANGUAGE = tuple(path for path in ENGLISH_DIR.iterdir() if path.name not in _READ_AT_RUN_TIME)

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
        ("helsinki", "geonames", "factbook"),
        (KB_DIR,),
    ),
    "speech": Recipe(
        "the speech models",
        "firmware_app.speech.preparing:prepare",
        ("whisper-base", "whisper-tiny", "voice"),
        _LANGUAGE,
    ),
    "understanding": Recipe(
        "the question model",
        "firmware_app.understanding.fitting:fit",
        ("minilm", "whisper-base"),
        _LANGUAGE,
    ),
    "prose": Recipe(
        "the prose reader",
        "firmware_app.neural.bert_graphs:write_graphs",
        ("reranker", "reader"),
        (),
    ),
}


def _code_of(module: str, found: set[Path]) -> set[Path]:
    """Adds the module's file, if it is one of ours, and those of all that it imports."""
    stem = PACKAGE_DIR.parent.joinpath(*module.split("."))
    file = stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")
    if file.is_relative_to(PACKAGE_DIR) and file.exists() and file not in found:
        found.add(file)
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module:
                for name in (node.module, *(f"{node.module}.{n.name}" for n in node.names)):
                    _code_of(name, found)
    return found
