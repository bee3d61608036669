"""Opens the arrays that set-up saved."""

import os
import weakref
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from firmware_app.messages import DamagedAssetError

INT8_PEAK = 127


def load_array(path: Path) -> NDArray[Any]:
    """Memory-mapped, so it costs nothing until it is read."""
    try:
        return np.asarray(np.load(path, mmap_mode="r"))
    except (OSError, ValueError, EOFError) as error:
        raise DamagedAssetError(path) from error


def quantise(rows: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """The rows in int8, and the scale of each."""
    scales = np.maximum(np.abs(rows).max(axis=1), 1e-12) / INT8_PEAK
    return np.rint(rows / scales[:, None]).astype(np.int8), scales


class Rows:
    """A large int8 table of which a few rows are wanted at a time, such as a model's embeddings.

    Rows are read, not mapped: the kernel maps 64 KiB around each one, and so soon all of them.
    """

    def __init__(self, path: Path) -> None:
        table = load_array(path)
        if table.dtype.names != ("row", "scale"):
            raise DamagedAssetError(path)
        self._type, self._count = table.dtype, len(table)
        self._file = os.open(path, os.O_RDONLY)
        self._start = os.fstat(self._file).st_size - table.nbytes
        weakref.finalize(self, os.close, self._file)

    @staticmethod
    def save(path: Path, rows: NDArray[np.float32]) -> None:
        table = np.empty(len(rows), [("row", np.int8, rows.shape[1:]), ("scale", np.float32)])
        table["row"], table["scale"] = quantise(rows)
        np.save(path, table)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, numbers: Iterable[int]) -> NDArray[np.float32]:
        size = self._type.itemsize
        read = b"".join(os.pread(self._file, size, self._start + size * int(n)) for n in numbers)
        table = np.frombuffer(read, self._type)
        return np.asarray(table["row"] * table["scale"][:, None])
