"""Text to speech, with Piper."""

import json
from pathlib import Path

import numpy as np
from piper import PiperConfig, PiperVoice, SynthesisConfig

from firmware_app.language.phonemes import ESPEAK_LOCK, select_voice
from firmware_app.messages import DamagedAssetError, Samples
from firmware_app.neural.session import open_session
from firmware_app.settings.paths import Paths
from firmware_app.speech.audio import resample

_PEAK = 0.7


class Voice:
    def __init__(self, paths: Paths, model: Path | None = None) -> None:
        """The downloaded voice says a text the same way each time. Another `model` varies."""
        self._style = None if model else SynthesisConfig(noise_scale=0, noise_w_scale=0)
        model = model or paths.downloads / "voice" / "en_US-ljspeech-medium.onnx"
        config_path = model.with_suffix(".onnx.json")
        try:
            config = PiperConfig.from_dict(json.loads(config_path.read_bytes()))
        except (OSError, ValueError, KeyError) as error:
            raise DamagedAssetError(config_path) from error
        self._piper = PiperVoice(open_session(model), config)

    def say(self, text: str) -> Samples:
        with ESPEAK_LOCK:
            select_voice.cache_clear()
            sentences = self._piper.phonemize(text)
        numbered = [self._piper.phonemes_to_ids(phonemes) for phonemes in sentences if phonemes]
        spoken = [
            np.asarray(self._piper.phoneme_ids_to_audio(ids, self._style)) for ids in numbered
        ]
        if not spoken:
            return np.zeros(0, np.float32)
        samples = np.concatenate(spoken)
        level = _PEAK / max(np.abs(samples).max(), 1e-4)
        return resample(samples * level, self._piper.config.sample_rate)
