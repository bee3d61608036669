"""Cuts Piper's graph in two: one half plans a sentence as frames, and the other sounds them."""

import shutil

import onnx.utils

from firmware_app.neural.graph import save_model
from firmware_app.settings.paths import Paths

_DOWNLOAD = "voice/en_US-ljspeech-medium.onnx"
_FIRST_SOUNDING_NODE = "/dec/conv_pre/Conv"


def split_voice(paths: Paths) -> None:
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
