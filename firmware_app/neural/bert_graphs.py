"""Writes the reranker and the reader from their published weights."""

import json
from pathlib import Path

import numpy as np

from firmware_app.neural.arrays import Rows
from firmware_app.neural.byte_pairs import write_byte_pairs
from firmware_app.neural.staging import staged
from firmware_app.neural.transformer import Checkpoint, Transformer
from firmware_app.settings.paths import Paths


def write_graphs(paths: Paths) -> None:
    with staged(paths.built / "prose") as folder:
        for name in ("reranker", "reader"):
            _write_model(paths.downloads / name, folder / name)
        write_byte_pairs(paths.downloads / "reader/tokenizer.json", folder / "reader/tokens.json")


def _write_model(source: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_bytes())
    checkpoint = Checkpoint(source / "model.safetensors")
    family, epsilon = config["model_type"], config["layer_norm_eps"]
    graph = Transformer(checkpoint, config["hidden_size"], config["num_attention_heads"])
    target.mkdir(parents=True)

    rows = graph.norm(_embed(graph, family, target), f"{family}.embeddings.LayerNorm", epsilon)
    layers = [f"{family}.encoder.layer.{each}" for each in range(config["num_hidden_layers"])]
    for name in layers[:-1]:
        rows = _layer(graph, rows, rows, name, epsilon)
    if "classifier.weight" in checkpoint:  # only the first token's state is scored
        first = graph.apply("Gather", rows, graph.constant([0], np.int64))
        rows = _layer(graph, first, rows, layers[-1], epsilon)
        rows, head = graph.apply("Tanh", graph.linear(rows, f"{family}.pooler.dense")), "classifier"
    else:
        rows, head = _layer(graph, rows, rows, layers[-1], epsilon), "qa_outputs"
    graph.output("scores", graph.apply("Gemm", rows, *graph.weights(head), transB=1))
    graph.save(target / "graph.onnx")


def _embed(graph: Transformer, family: str, target: Path) -> str:
    """The word table stays outside the graph, so that it takes up no memory."""
    words, positions, segments = (
        graph.checkpoint[f"{family}.embeddings.{table}_embeddings.weight"]
        for table in ("word", "position", "token_type")
    )
    Rows.save(target / "words.npy", words)
    if family == "roberta":
        positions = positions[2:]  # it counts from after its padding token
    rows = graph.input("words", ["tokens", graph.width])
    for name, table in (("positions", positions), ("segments", segments)):
        chosen = graph.input(name, ["tokens"], np.int64)
        rows = graph.apply("Add", rows, graph.apply("Gather", graph.constant(table), chosen))
    return rows


def _layer(graph: Transformer, rows: str, attended: str, name: str, epsilon: float) -> str:
    mixed = graph.attend(
        graph.project(rows, f"{name}.attention.self.query"),
        graph.project(attended, f"{name}.attention.self.key"),
        graph.project(attended, f"{name}.attention.self.value"),
        graph.constant(0),
        f"{name}.attention.output.dense",
    )
    rows = graph.norm(
        graph.apply("Add", rows, mixed), f"{name}.attention.output.LayerNorm", epsilon
    )
    fed = graph.feed_forward(rows, f"{name}.intermediate.dense", f"{name}.output.dense")
    return graph.norm(graph.apply("Add", rows, fed), f"{name}.output.LayerNorm", epsilon)
