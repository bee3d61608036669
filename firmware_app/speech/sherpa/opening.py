"""Opens an operator's model, after trying it in another process.

Given a file of the wrong kind, sherpa-onnx ends the process instead of raising.
"""

import re
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from firmware_app.messages import SAMPLE_RATE, GuidepostError
from firmware_app.speech.engine import Engine
from firmware_app.speech.sherpa.files import choose_files
from firmware_app.speech.sherpa.moonshine import Moonshine
from firmware_app.speech.sherpa.transducer import Transducer

_TRIAL_S = 120
_LOG_PREFIX = re.compile(r"^\S+\.(cc|h):\S+ ")


def open_sherpa(folder: Path, threads: int, nearby_names: Callable[[], Sequence[str]]) -> Engine:
    try_model(folder)
    return _load(folder, threads, nearby_names)


def try_model(folder: Path) -> None:
    """Raises `GuidepostError` unless the model loads and decodes."""
    names = ", ".join(file.name for file in _files(folder).values())
    command = [sys.executable, "-Pm", __name__, str(folder)]
    try:
        trial = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_TRIAL_S
        )
    except subprocess.TimeoutExpired:
        raise GuidepostError(f"The speech model in {folder} took over {_TRIAL_S} s.") from None
    if trial.returncode:
        last_line = trial.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        cause = _LOG_PREFIX.sub("", last_line).strip(" .") or "it crashed"
        raise GuidepostError(
            f"The speech model in {folder} cannot be used ({cause}). Check {names}, "
            "or run `guidepost config set speech.model base`."
        )


def _files(folder: Path) -> dict[str, Path]:
    if not folder.is_dir():
        raise GuidepostError(f"The speech model's folder, {folder}, does not exist.")
    chosen = choose_files(str(folder), (file.name for file in folder.iterdir()))
    return {job: folder / name for job, name in chosen.items()}


def _load(folder: Path, threads: int, nearby_names: Callable[[], Sequence[str]]) -> Engine:
    files = _files(folder)
    if "joiner" in files:
        return Transducer(files, threads, nearby_names)
    return Moonshine(files, threads)


if __name__ == "__main__":
    hiss = np.random.default_rng(0).uniform(-0.1, 0.1, SAMPLE_RATE).astype(np.float32)
    try:
        _load(Path(sys.argv[1]), 1, lambda: ["Helsinki"]).decode(hiss)
    except GuidepostError as error:
        sys.exit(str(error))
