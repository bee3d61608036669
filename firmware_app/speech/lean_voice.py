"""Piper's voice in two halves, so that a long sentence takes no more memory than a short one.

The first half plans a sentence as frames. The second turns frames into sound, and needs some
30 MiB for each second of it, so it is given a few frames at a time.
"""

import json
import shutil

import numpy as np

from firmware_app.messages import DamagedAssetError, Samples
from firmware_app.neural.session import open_session
from firmware_app.settings.paths import Paths
from firmware_app.speech.audio import resample

_DOWNLOAD = "voice/en_US-ljspeech-medium.onnx"
_FIRST_SOUNDING_NODE = "/dec/conv_pre/Conv"
_FRAMES = 48  # at a time: 0.56 s
_CONTEXT = 12  # frames on either side that bear on the sound
_PACE = 0.9  # this voice was trained on slow reading
_PEAK = 0.7


def split_voice(paths: Paths) -> None:
    import onnx.utils

    from firmware_app.neural.graph import save_model

    source, folder = paths.downloads / _DOWNLOAD, paths.built / "voice"
    model = onnx.load(source)
    frames = next(node.input[0] for node in model.graph.node if node.name == _FIRST_SOUNDING_NODE)
    shape = (1, "features", "frames")
    del model.graph.value_info[:]
    model.graph.value_info.append(
        onnx.helper.make_tensor_value_info(frames, onnx.TensorProto.FLOAT, shape)
    )
    halves, inputs = onnx.utils.Extractor(model), [each.name for each in model.graph.input]
    folder.mkdir(parents=True, exist_ok=True)
    save_model(halves.extract_model(inputs, [frames]), folder / "planner.onnx")
    save_model(halves.extract_model([frames], ["output"]), folder / "sounder.onnx")
    shutil.copyfile(source.with_suffix(".onnx.json"), folder / "voice.json")


class LeanVoice:
    """It sets espeak-ng's one voice, so it must have a process to itself."""

    def __init__(self, paths: Paths) -> None:
        from piper import PiperConfig, PiperVoice

        folder = paths.built / "voice"
        try:
            config = PiperConfig.from_dict(json.loads((folder / "voice.json").read_bytes()))
        except (OSError, ValueError, KeyError) as error:
            raise DamagedAssetError(folder / "voice.json") from error
        config.length_scale = _PACE
        self._piper = PiperVoice(open_session(folder / "planner.onnx"), config)
        self._sounder = open_session(folder / "sounder.onnx")

    def say(self, sentence: str) -> Samples:
        if not (phonemes := [each for part in self._piper.phonemize(sentence) for each in part]):
            return np.zeros(0, np.float32)
        frames = np.asarray(self._piper.phoneme_ids_to_audio(self._piper.phonemes_to_ids(phonemes)))
        starts = range(0, frames.shape[1], _FRAMES)
        samples = np.concatenate([self._sound(frames, start) for start in starts])
        level = _PEAK / max(np.abs(samples).max(), 1e-4)
        return resample(samples * level, self._piper.config.sample_rate)

    def _sound(self, frames: Samples, start: int) -> Samples:
        before, hop = min(start, _CONTEXT), self._piper.config.hop_length
        window = frames[None, :, start - before : start + _FRAMES + _CONTEXT]
        sound: Samples = self._sounder.run(None, {self._sounder.get_inputs()[0].name: window})[0]
        return sound.ravel()[before * hop : (before + _FRAMES) * hop]
