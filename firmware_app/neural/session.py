"""Opens a graph on onnxruntime."""

from pathlib import Path

import onnxruntime

from firmware_app.messages import DamagedAssetError
from firmware_app.neural.interrupts import Session
from firmware_app.neural.memory import release_freed_memory

WEIGHTS_MARK = b"Guidepost weights\n"  # onnxruntime would take any bytes at all for weights


def weights_file(graph: Path) -> Path:
    return graph.with_suffix(".weights")


def open_session(path: Path, threads: int = 1) -> Session:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 4  # every failure is raised
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    if (weights := weights_file(path)).exists():
        with weights.open("rb") as file:
            if file.read(len(WEIGHTS_MARK)) != WEIGHTS_MARK:
                raise DamagedAssetError(weights)
    try:
        session = Session(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise DamagedAssetError(weights if _blames(error, weights) else path) from error
    release_freed_memory()
    return session


def _blames(error: Exception, weights: Path) -> bool:
    return weights.name in str(error) or "External initializer" in str(error)
