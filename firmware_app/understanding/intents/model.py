"""The fitted classifier of requests, as it is stored."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from firmware_app.messages import DamagedAssetError
from firmware_app.neural.arrays import Rows
from firmware_app.neural.embedding import DIMENSIONS, Vectors
from firmware_app.neural.interrupts import Session
from firmware_app.neural.session import open_session
from firmware_app.neural.staging import staged


@dataclass(frozen=True)
class Model:
    intents: list[dict[str, Any]]  # each one's meaning, vocabulary and first example
    grams: list[str]
    everyday: list[str]  # words that ordinary text writes without a capital
    real: list[str]  # all words known to be spelt right
    needs: list[str]  # the categories that each listed need calls for
    weights: Vectors  # a row for each dimension of the embedding
    bias: Vectors
    gram_weights: Rows
    cosines: Session  # from "embeddings" to their cosines with the "examples" and the "needs"

    @classmethod
    def load(cls, folder: Path) -> "Model":
        try:
            with np.load(folder / "requests.npz") as stored:
                arrays = dict(stored)
            tables = json.loads(arrays.pop("tables").tobytes())
            grams, cosines = Rows(folder / "grams.npy"), open_session(folder / "cosines.onnx")
            return cls(**tables, **arrays, gram_weights=grams, cosines=cosines)
        except (OSError, EOFError, ValueError, KeyError, TypeError, BadZipFile) as error:
            raise DamagedAssetError(folder / "requests.npz") from error


def save_model(
    target: Path, weights: Vectors, bias: Vectors, embeddings: dict[str, Vectors], **tables: Any
) -> None:
    """`weights` has a row for each dimension of the embedding, then one for each gram."""
    from firmware_app.neural.graph import Graph  # onnx is slow to import, and only set-up needs it

    graph = Graph()
    given = graph.input("embeddings", ["count", DIMENSIONS])
    for name, vectors in embeddings.items():
        graph.output(name, graph.product(given, vectors))
    listed = np.frombuffer(json.dumps(tables).encode(), np.uint8)
    with staged(target) as folder:
        graph.save(folder / "cosines.onnx")
        Rows.save(folder / "grams.npy", weights[DIMENSIONS:])
        np.savez(folder / "requests.npz", tables=listed, weights=weights[:DIMENSIONS], bias=bias)


def model_path(built: Path) -> Path:
    return built / "understanding"
