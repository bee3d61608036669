"""Opens a graph on onnxruntime."""

from pathlib import Path

import onnxruntime

from firmware_app.messages import DamagedAssetError
from firmware_app.neural.interrupts import Session


def open_session(path: Path, threads: int = 1) -> Session:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_cpu_mem_arena = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return Session(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise DamagedAssetError(path) from error
