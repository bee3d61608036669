"""Opens the engine that the settings name."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from firmware_app.messages import GuidepostError
from firmware_app.settings.config import SpeechSettings
from firmware_app.settings.paths import Paths
from firmware_app.settings.values import WHISPER_SIZES
from firmware_app.speech.engine import Engine
from firmware_app.speech.whisper.engine import Whisper


def open_engine(
    paths: Paths, settings: SpeechSettings, nearby_names: Callable[[], Sequence[str]] = tuple
) -> Engine:
    """An engine that takes hotwords asks for `nearby_names` at the start of each utterance."""
    model = settings.model
    if model in WHISPER_SIZES:
        return open_whisper(paths, model, settings.threads)
    from firmware_app.speech.sherpa.opening import open_sherpa  # it has its own onnxruntime

    folder = hub_folder(paths, model)
    if folder and not folder.exists():
        raise GuidepostError(f"The speech model {model} is not here yet. Run `guidepost setup`.")
    return open_sherpa(folder or Path(model), settings.threads, nearby_names)


def hub_folder(paths: Paths, model: str) -> Path | None:
    """Where set-up puts the model, if it is named as one on the hub."""
    if model in WHISPER_SIZES or Path(model).is_absolute():
        return None
    return paths.downloads / model.replace("/", "--")


def open_whisper(paths: Paths, size: str, threads: int) -> Whisper:
    """Loaded once, for the recogniser and the wake detector both."""
    return _shared_whisper(paths.built / "speech" / size, threads)


_shared_whisper = cache(Whisper)
