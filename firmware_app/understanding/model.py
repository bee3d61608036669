"""The fitted classifier of requests, as it is stored."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from firmware_app.messages import DamagedAssetError
from firmware_app.understanding.embedding import Vectors

EXAMPLE_SCALE = 256  # examples are kept as int8


@dataclass(frozen=True)
class Model:
    intents: list[dict[str, Any]]  # each one's meaning, vocabulary and first row of `examples`
    grams: list[str]
    everyday: list[str]  # words that ordinary text writes without a capital
    real: list[str]  # all words known to be spelt right
    needs: list[str]  # the categories that each row of `need_examples` calls for
    weights: Vectors  # a row for each dimension of the embedding, then one for each gram
    bias: Vectors
    examples: NDArray[np.int8]
    need_examples: NDArray[np.int8]

    def save(self, path: Path) -> None:
        fields = vars(self)
        arrays: dict[str, Any] = {k: v for k, v in fields.items() if isinstance(v, np.ndarray)}
        tables = json.dumps({k: v for k, v in fields.items() if k not in arrays})
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(".part.npz")
        np.savez(unfinished, tables=np.frombuffer(tables.encode(), np.uint8), **arrays)
        unfinished.replace(path)

    @classmethod
    def load(cls, path: Path) -> "Model":
        try:
            with np.load(path) as stored:
                arrays = dict(stored)
            return cls(**json.loads(arrays.pop("tables").tobytes()), **arrays)
        except (OSError, EOFError, ValueError, BadZipFile) as error:
            raise DamagedAssetError(path) from error


def model_path(built: Path) -> Path:
    return built / "understanding" / "requests.npz"
