"""Builds what the recogniser loads."""

from firmware_app.language.phrasings import sentences
from firmware_app.messages import SAMPLE_RATE
from firmware_app.neural.staging import staged
from firmware_app.settings.paths import ENGLISH_DIR, Paths
from firmware_app.speech.names.language_model import LANGUAGE_MODEL_FOLDER, write_language_model
from firmware_app.speech.voice import Voice
from firmware_app.speech.whisper.encoder import Encoder
from firmware_app.speech.whisper.graphs import write_graphs

_SENTENCES = 150_000
# Only the silence after these is kept, so their words do not matter.
_CLIPS = (
    "Where is the station?",
    "Thank you very much.",
    "How high is that hill?",
    "We need a good map.",
)
_CLIP_LENGTH = 8 * SAMPLE_RATE // 5


def prepare_base(paths: Paths) -> None:
    _prepare_whisper(paths, "base")


def prepare_tiny(paths: Paths) -> None:
    _prepare_whisper(paths, "tiny")


def prepare_language_model(paths: Paths) -> None:
    with staged(paths.built / "speech" / LANGUAGE_MODEL_FOLDER) as folder:
        write_language_model(sentences(ENGLISH_DIR, _SENTENCES), folder)


def _prepare_whisper(paths: Paths, size: str) -> None:
    voice = Voice(paths)
    clips = [voice.say(text)[:_CLIP_LENGTH] for text in _CLIPS]
    with staged(paths.built / "speech" / size) as folder:
        write_graphs(paths.downloads / f"whisper-{size}", folder)
        Encoder(folder, threads=1).pool_padding(clips).save(folder)
