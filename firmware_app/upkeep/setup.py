"""Fetches, builds, verifies and mends. Each step is recorded as it ends, so set-up resumes."""

import os
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from firmware_app.messages import GuidepostError
from firmware_app.neural.fetching import RefusedError, fetch, fetch_unlisted, missing_from
from firmware_app.neural.manifest import Entry, digest, read_manifest
from firmware_app.settings.config import load_settings
from firmware_app.settings.files import locked
from firmware_app.settings.paths import PACKAGE_DIR, Paths
from firmware_app.speech.engines import hub_folder
from firmware_app.speech.sherpa.files import choose_files
from firmware_app.speech.sherpa.opening import try_model
from firmware_app.upkeep.code_dependencies import Code
from firmware_app.upkeep.diagnosis import damaged_databases
from firmware_app.upkeep.ledger import Ledger, files_in, fingerprint, site_ready, version
from firmware_app.upkeep.recipes import PRODUCTS, Recipe
from firmware_app.upkeep.sources import rebuild_site


@dataclass(frozen=True)
class Step:
    doing: str
    output: Path  # a file or folder under the assets
    inputs: str
    make: Callable[[], None]
    optional: bool = False


def set_up(paths: Paths, verify: bool, tell: Callable[[str], None]) -> None:
    """Without `verify`, assets that are all there and up to date are not searched for damage."""
    _refuse_to_change_an_installed_kiosk(paths)
    with locked(paths.assets, partial(tell, "Waiting for another set-up to finish")):
        ledger = Ledger.read(paths)
        if verify or not ledger.assets_ready(paths):
            current = version()
            if verify:
                ledger.forget_refusals()
            run_steps(list(_steps(paths, read_manifest(), tell)), paths, ledger, tell)
            if not os.environ.get("GUIDEPOST_KEEP_CHECKPOINTS"):
                for checkpoint in _checkpoints(paths):
                    checkpoint.unlink(missing_ok=True)
            ledger.version = current
            ledger.write(paths)
    if not site_ready(paths) or damaged_databases(paths):
        tell("Building the site database")
        rebuild_site(paths)
    if verify:  # a quick set-up comes before every command, and must not fail over a setting
        fetch_speech_model(paths, load_settings(paths).speech.model, tell)


def fetch_speech_model(paths: Paths, model: str, tell: Callable[[str], None]) -> None:
    """If it is named as one on the hub, and is missing or does not work."""
    folder = hub_folder(paths, model)
    if folder is None:
        return
    with locked(paths.assets):
        try:
            try_model(folder)
        except GuidepostError:
            tell(f"Fetching {model}")
            if listed := [entry for entry in read_manifest() if entry.name == folder.name]:
                fetch(listed[0], paths.downloads)
            else:
                fetch_unlisted(model, folder, lambda files: choose_files(model, files).values())
            try_model(folder)


def run_steps(steps: list[Step], paths: Paths, ledger: Ledger, tell: Callable[[str], None]) -> None:
    """Runs those whose inputs have changed, or whose output is not as it was left."""
    names = [str(step.output.relative_to(paths.assets)) for step in steps]
    ledger.outputs = {name: ledger.outputs.get(name, {}) for name in names}
    for number, (name, step) in enumerate(zip(names, steps, strict=True), 1):
        unchanged = ledger.inputs.get(name) == step.inputs
        if unchanged and ledger.outputs[name] == _digests(step.output, paths):
            continue
        reason = " again: it was damaged or missing" if unchanged else ""
        tell(f"[{number}/{len(steps)}] {step.doing}{reason}")
        refused_before = ledger.refused.pop(name, None)
        try:
            step.make()
        except GuidepostError as error:
            # A kiosk that has done without it may have no network to ask again.
            if not (step.optional and (refused_before or isinstance(error, RefusedError))):
                raise
            tell(f"Going on without it. {error}")
            shutil.rmtree(step.output, ignore_errors=True)  # damaged, or for older code
            ledger.refused[name] = str(error)
        ledger.inputs[name], ledger.outputs[name] = step.inputs, _digests(step.output, paths)
        ledger.version = ""  # until the last step is done
        ledger.write(paths)


def _refuse_to_change_an_installed_kiosk(paths: Paths) -> None:
    """Newer code in a checkout would rebuild the models under the service, with no self-test."""
    if paths.installed_version.exists() and paths.installed_version.read_text() != version():
        raise GuidepostError(
            f"{paths.assets} belongs to the installed kiosk, whose code differs from this. "
            "Run `guidepost` to use that kiosk, or `./build.sh install` to upgrade it, or set "
            "GUIDEPOST_HOME and GUIDEPOST_ASSETS to try this code apart from it."
        )


def _steps(paths: Paths, manifest: list[Entry], tell: Callable[[str], None]) -> Iterator[Step]:
    def build(recipe: Recipe) -> None:
        for entry in recipe.needs(manifest):
            if missing_from(entry, paths.downloads):
                tell(f"Fetching the weights of {entry.name}")
                fetch(entry, paths.downloads)
        recipe.build(paths)

    if_offered = {name for each in PRODUCTS.values() if each.optional for name in each.downloads}
    for entry in manifest:
        if not entry.optional and entry.name not in if_offered:
            kept = entry.only(path for path in entry.files if path not in entry.build_only)
            yield Step(
                f"Fetching {entry.name}",
                paths.downloads / entry.name,
                fingerprint([], *kept.files, *kept.files.values()),
                partial(fetch, kept, paths.downloads),
            )
    code = Code(PACKAGE_DIR)
    for place, recipe in PRODUCTS.items():
        yield Step(
            f"Building {recipe.title}",
            paths.built / place,
            recipe.inputs(manifest, code),
            partial(build, recipe),
            recipe.optional,
        )


def _digests(output: Path, paths: Paths) -> dict[str, str]:
    kept = set(files_in(output)).difference(_checkpoints(paths))
    return {str(file.relative_to(paths.assets)): digest(file) for file in sorted(kept)}


def _checkpoints(paths: Paths) -> list[Path]:
    """Float weights: most of what is fetched, and needed only to build."""
    return [paths.downloads / e.name / Path(p).name for e in read_manifest() for p in e.build_only]
