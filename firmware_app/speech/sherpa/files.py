"""Which of a model's files does which job, going by the names that their publishers give them."""

from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import PurePath

from firmware_app.messages import GuidepostError

_TRANSDUCER = {
    "encoder": ("*encoder*.onnx",),
    "decoder": ("*decoder*.onnx",),
    "joiner": ("*joiner*.onnx",),
    "tokens": ("tokens.txt",),
}
_MOONSHINE = {
    "encoder": ("encoder_model*.ort", "encoder_model*.onnx"),
    "decoder": ("decoder_model_merged*.ort", "decoder_model_merged*.onnx"),
    "tokens": ("tokens.txt", "tokenizer.bin"),
}


def choose_files(model: str, files: Iterable[str]) -> dict[str, str]:
    """Each job's file: int8 if there is one, and otherwise the first. `model` is for errors."""
    ordered = sorted(files, key=lambda file: ("int8" not in file, file))

    def first(patterns: tuple[str, ...]) -> str:
        return next((f for p in patterns for f in ordered if fnmatch(PurePath(f).name, p)), "")

    jobs = _MOONSHINE if first(_MOONSHINE["decoder"]) else _TRANSDUCER
    chosen = {job: first(patterns) for job, patterns in jobs.items()}
    if missing := [jobs[job][0] for job, file in chosen.items() if not file]:
        raise GuidepostError(
            f"{model} is not a sherpa-onnx streaming transducer or Moonshine model: "
            f"it has no {', '.join(missing)}."
        )
    return chosen
