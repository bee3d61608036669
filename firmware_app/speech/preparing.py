"""Builds what the recogniser loads."""

import shutil
from pathlib import Path

from firmware_app.language.phrasings import sentences
from firmware_app.messages import SAMPLE_RATE, Samples
from firmware_app.settings.paths import ENGLISH_DIR, Paths
from firmware_app.speech.names.language_model import LANGUAGE_MODEL_FILE, write_language_model
from firmware_app.speech.voice import Voice
from firmware_app.speech.whisper.encoder import Encoder
from firmware_app.speech.whisper.graphs import write_graphs

_SENTENCES = 150_000
_MODELS = ("base", "tiny")
# Only the silence after these is kept, so their words do not matter.
_CLIPS = (
    "Where is the station?",
    "Thank you very much.",
    "How high is that hill?",
    "We need a good map.",
)
_CLIP_LENGTH = 8 * SAMPLE_RATE // 5


def prepare(paths: Paths) -> None:
    """Writes built/speech beside the old one, and then swaps it in."""
    target = paths.built / "speech"
    staging = target.with_suffix(".new")
    shutil.rmtree(staging, ignore_errors=True)
    voice = Voice(paths)
    clips = [voice.say(text)[:_CLIP_LENGTH] for text in _CLIPS]
    for model in _MODELS:
        _prepare_whisper(paths.downloads / f"whisper-{model}", staging / model, clips)
    write_language_model(sentences(ENGLISH_DIR, _SENTENCES), staging / LANGUAGE_MODEL_FILE)
    shutil.rmtree(target, ignore_errors=True)
    staging.rename(target)


def _prepare_whisper(source: Path, target: Path, clips: list[Samples]) -> None:
    target.mkdir(parents=True)
    write_graphs(source, target)
    Encoder(target, threads=1).pool_padding(clips).save(target)
