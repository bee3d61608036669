"""Writes Whisper's encoder and decoder from its published weights."""

import json
from pathlib import Path

import numpy as np

from firmware_app.neural.arrays import Rows
from firmware_app.neural.transformer import Checkpoint, Transformer
from firmware_app.speech.whisper.spectrum import MEL_BANDS
from firmware_app.speech.whisper.vocabulary import write_vocabulary


def write_graphs(source: Path, target: Path) -> None:
    """From a downloaded model folder to all that `Whisper` loads, but for its padding."""
    config = json.loads((source / "config.json").read_bytes())
    checkpoint = Checkpoint(source / "model.safetensors")
    shape = checkpoint, config["d_model"], config["encoder_attention_heads"]
    tokens = write_vocabulary(source / "tokenizer.json", config["suppress_tokens"], target)
    embeddings = checkpoint["model.decoder.embed_tokens.weight"][tokens]
    Rows.save(target / "embeddings.npy", embeddings)
    _encoder(Transformer(*shape), config["encoder_layers"]).save(target / "encoder.onnx")
    decoder = Transformer(*shape)
    rows = _decoder(decoder, config["decoder_layers"])
    decoder.output("next", decoder.apply("LogSoftmax", decoder.product(rows, embeddings)))
    decoder.save(target / "decoder.onnx")


def _encoder(graph: Transformer, layers: int) -> Transformer:
    """From a spectrum to the keys and values that each decoder layer attends to."""
    frames = graph.input("spectrum", [1, MEL_BANDS, "frames"])
    for name, stride in (("conv1", 1), ("conv2", 2)):
        weights = graph.weights(f"model.encoder.{name}")
        frames = graph.apply("Conv", frames, *weights, pads=[1, 1], strides=[stride])
        frames = graph.apply("Gelu", frames)
    rows = graph.apply("Transpose", graph.reshape(frames, graph.width, -1))
    rows = _add_positions(graph, rows, "model.encoder")
    for layer in range(layers):
        name = f"model.encoder.layers.{layer}"
        bias = graph.input(f"own_bias{layer}", [graph.heads, 1, "attended"])
        rows = _feed_forward(graph, _self_attention(graph, rows, name, layer, bias), name)
    rows = graph.norm(rows, "model.encoder.layer_norm")
    graph.output("states", rows)
    for layer in range(layers):
        _keys_and_values(graph, rows, f"model.decoder.layers.{layer}.encoder_attn", "audio", layer)
    return graph


def _decoder(graph: Transformer, layers: int) -> str:
    """Tokens lie along one axis, and `mask` says which precede which, so any tree is one pass."""
    rows = _add_positions(graph, graph.input("embeddings", ["rows", graph.width]), "model.decoder")
    mask = graph.input("mask", ["rows", "attended"])
    for layer in range(layers):
        name = f"model.decoder.layers.{layer}"
        rows = _self_attention(graph, rows, name, layer, mask)
        normed = graph.norm(rows, f"{name}.encoder_attn_layer_norm")
        heard = graph.attend(
            graph.project(normed, f"{name}.encoder_attn.q_proj"),
            graph.input(f"audio_keys{layer}", [graph.heads, "audio", graph.head_width]),
            graph.input(f"audio_values{layer}", [graph.heads, "audio", graph.head_width]),
            graph.input(f"audio_bias{layer}", [graph.heads, 1, "audio"]),
            f"{name}.encoder_attn.out_proj",
        )
        rows = _feed_forward(graph, graph.apply("Add", rows, heard), name)
    return graph.norm(rows, "model.decoder.layer_norm")


def _add_positions(graph: Transformer, rows: str, name: str) -> str:
    table = graph.constant(graph.checkpoint[f"{name}.embed_positions.weight"])
    positions = graph.input("positions", ["rows"], np.int64)
    return graph.apply("Add", rows, graph.apply("Gather", table, positions))


def _self_attention(graph: Transformer, rows: str, name: str, layer: int, bias: str) -> str:
    normed = graph.norm(rows, f"{name}.self_attn_layer_norm")
    keys, values = _keys_and_values(graph, normed, f"{name}.self_attn", "own", layer)
    queries = graph.project(normed, f"{name}.self_attn.q_proj")
    attended = graph.attend(queries, keys, values, bias, f"{name}.self_attn.out_proj")
    return graph.apply("Add", rows, attended)


def _keys_and_values(graph: Transformer, rows: str, name: str, role: str, layer: int) -> list[str]:
    """Those of `rows`, after those given: stand-ins for padding, or the tokens decoded so far."""
    results = []
    for part, projection in (("keys", "k_proj"), ("values", "v_proj")):
        label = f"{role}_{part}{layer}"
        given = graph.input(f"given_{label}", [graph.heads, "given", graph.head_width])
        joined = graph.apply("Concat", given, graph.project(rows, f"{name}.{projection}"), axis=1)
        graph.output(label, joined)
        results.append(joined)
    return results


def _feed_forward(graph: Transformer, rows: str, name: str) -> str:
    normed = graph.norm(rows, f"{name}.final_layer_norm")
    return graph.apply("Add", rows, graph.feed_forward(normed, f"{name}.fc1", f"{name}.fc2"))
