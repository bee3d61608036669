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
_FRAMES = 48  # 0.56 s
_CONTEXT = 12  # frames on either side that bear on the sound


class Voice:
    def __init__(self, paths: Paths, model: Path | None = None) -> None:
        """The kiosk's own voice says a text the same way each time. Another `model` varies."""
        self._style = None if model else SynthesisConfig(noise_scale=0, noise_w_scale=0)
        halves = paths.built / "voice"
        config_path = model.with_suffix(".onnx.json") if model else halves / "voice.json"
        try:
            config = PiperConfig.from_dict(json.loads(config_path.read_bytes()))
        except (OSError, ValueError, KeyError) as error:
            raise DamagedAssetError(config_path) from error
        self._piper = PiperVoice(open_session(model or halves / "planner.onnx"), config)
        self._sounder = None if model else open_session(halves / "sounder.onnx")

    def say(self, text: str) -> Samples:
        with ESPEAK_LOCK:
            select_voice.cache_clear()
            sentences = self._piper.phonemize(text)
        numbered = [self._piper.phonemes_to_ids(phonemes) for phonemes in sentences if phonemes]
        spoken = list(map(self._sound, numbered))
        if not spoken:
            return np.zeros(0, np.float32)
        samples = np.concatenate(spoken)
        level = _PEAK / max(np.abs(samples).max(), 1e-4)
        return resample(samples * level, self._piper.config.sample_rate)

    def _sound(self, ids: list[int]) -> Samples:
        """Sounding takes some 30 MiB for each second, so it is done a few frames at a time."""
        output = np.asarray(self._piper.phoneme_ids_to_audio(ids, self._style))
        if self._sounder is None:  # a whole graph, which gave sound and not frames
            return output
        name, hop, parts = self._sounder.get_inputs()[0].name, self._piper.config.hop_length, []
        for start in range(0, output.shape[1], _FRAMES):
            before = min(start, _CONTEXT)
            window = output[None, :, start - before : start + _FRAMES + _CONTEXT]
            sound = self._sounder.run(None, {name: window})[0].ravel()
            parts.append(sound[before * hop : (before + _FRAMES) * hop])
        return np.concatenate(parts)
