"""Real Moonshine, and a transducer small enough to write here, whose words are tones."""

import numpy as np
import onnx
import pytest

from firmware_app.messages import SAMPLE_RATE
from firmware_app.neural.fetching import fetch
from firmware_app.neural.graph import Graph
from firmware_app.neural.manifest import read_manifest
from firmware_app.settings.files import locked

BANDS, CHUNK = 80, 8
TONES = {"WHERE": 20, "IS": 35, "BURN": 50, "BERN": 50}  # mel bands; the last two sound alike
PIECES = ["<blk>", "<unk>", *(f"▁{word}" for word in TONES), "▁", *"BEHINRSUW"]


@pytest.fixture(scope="session")
def moonshine(paths):
    [entry] = (entry for entry in read_manifest() if entry.name == "moonshine-tiny")
    with locked(paths.assets):
        fetch(entry, paths.downloads)
    return paths.downloads / entry.name


@pytest.fixture(scope="session")
def transducer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("transducer")
    tokens = "".join(f"{piece} {number}\n" for number, piece in enumerate(PIECES))
    (folder / "tokens.txt").write_text(tokens, encoding="utf-8")
    sizes = {"num_encoder_layers": 1, "d_model": 1, "rnn_hidden_size": 1}
    chunks = {"T": CHUNK, "decode_chunk_len": CHUNK}
    save(encoder(), folder / "encoder.onnx", model_type="lstm", **sizes, **chunks)
    save(decoder(), folder / "decoder.onnx", vocab_size=len(PIECES), context_size=2)
    save(joiner(), folder / "joiner.onnx", joiner_dim=len(PIECES))
    return folder


@pytest.fixture(scope="session")
def hum():
    """Text to the tones that the transducer takes for words."""

    def tones(text):
        low, high = 1127 * np.log1p(np.array([20, 7600]) / 700)
        centres = 700 * np.expm1(np.linspace(low, high, BANDS + 2)[1:-1] / 1127)
        seconds = np.arange(int(0.3 * SAMPLE_RATE)) / SAMPLE_RATE
        waves = [np.sin(2 * np.pi * centres[TONES[w]] * seconds) for w in text.upper().split()]
        return np.concatenate(waves).astype(np.float32) / 2

    return tones


def encoder():
    """A word scores by whether its band is the loudest, and the blank a little less."""
    graph = Graph()
    mean = graph.apply("ReduceMean", graph.input("x", ["N", CHUNK, BANDS]), axes=[1])
    weights, bias = np.zeros((BANDS, len(PIECES))), np.full(len(PIECES), -20.0)
    for word, band in TONES.items():
        weights[band, PIECES.index(f"▁{word}")] = 30
    bias[0] = 0
    bias[PIECES.index("▁BERN")] -= 0.5
    scores = graph.apply("MatMul", graph.apply("Hardmax", mean), graph.constant(weights))
    graph.output("encoder_out", graph.apply("Add", scores, graph.constant(bias)))
    for state in "hc":
        graph.output(f"next_{state}", graph.input(state, [1, "N", 1]))
    return graph


def decoder():
    """A tone that goes on is still one word."""
    graph = Graph()
    last = graph.apply(
        "Gather", graph.input("y", ["N", 2], np.int64), graph.constant(1, int), axis=1
    )
    bands = np.array([TONES.get(piece[1:], np.nan) for piece in PIECES])
    repeats = graph.constant(-30.0 * (bands[:, None] == bands))
    graph.output("decoder_out", graph.apply("Gather", repeats, last))
    return graph


def joiner():
    graph = Graph()
    both = (graph.input(name, ["N", len(PIECES)]) for name in ("encoder_out", "decoder_out"))
    graph.output("logit", graph.apply("Add", *both))
    return graph


def save(graph, path, **metadata):
    graph.save(path)
    model = onnx.load(path)
    onnx.helper.set_model_props(model, {key: str(value) for key, value in metadata.items()})
    onnx.save(model, path)
