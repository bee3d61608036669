import numpy as np
import pytest
from safetensors.numpy import save_file

from firmware_app.messages import DamagedAssetError
from firmware_app.neural.arrays import Rows, load_array
from firmware_app.neural.byte_pairs import load_byte_pairs
from firmware_app.neural.session import open_session
from firmware_app.neural.transformer import Checkpoint, Transformer

WIDTH, HEADS = 64, 4
RNG = np.random.default_rng(0)
WEIGHTS = {
    f"{name}.{part}": RNG.normal(0, 0.1, shape).astype(np.float32)
    for name in "qkvo"
    for part, shape in (("weight", (WIDTH, WIDTH)), ("bias", WIDTH))
}


@pytest.fixture
def run(tmp_path):
    def build_and_run(block, rows):
        save_file(WEIGHTS, tmp_path / "weights")
        graph = Transformer(Checkpoint(tmp_path / "weights"), WIDTH, HEADS)
        graph.output("result", block(graph, graph.input("rows", ["count", WIDTH])))
        graph.save(tmp_path / "graph.onnx")
        return open_session(tmp_path / "graph.onnx").run(None, {"rows": rows.astype("f")})[0]

    return build_and_run


def linear(rows, name):
    return rows @ WEIGHTS[f"{name}.weight"].T + WEIGHTS[f"{name}.bias"]


def test_int8_attention_matches_the_formula(run):
    def attention(graph, rows):
        return graph.attend(*(graph.project(rows, name) for name in "qkv"), graph.constant(0), "o")

    rows = RNG.normal(size=(9, WIDTH))
    queries, keys, values = (linear(rows, n).reshape(9, HEADS, -1).swapaxes(0, 1) for n in "qkv")
    odds = np.exp(queries @ keys.swapaxes(1, 2) / np.sqrt(WIDTH / HEADS))
    mixed = (odds / odds.sum(axis=2, keepdims=True) @ values).swapaxes(0, 1).reshape(9, WIDTH)
    assert np.abs(run(attention, rows) - linear(mixed, "o")).mean() < 0.03


def test_a_row_is_not_disturbed_by_a_huge_one_beside_it(run):
    rows = RNG.normal(size=(3, WIDTH)) * [[1], [1000], [0]]
    together, alone = (run(lambda g, x: g.linear(x, "q"), part) for part in (rows, rows[:1]))
    np.testing.assert_allclose(together[0], alone[0], atol=1e-5)
    np.testing.assert_allclose(together[2], WEIGHTS["q.bias"], atol=1e-5)


@pytest.mark.parametrize("opener", [Checkpoint, open_session, load_array, Rows, load_byte_pairs])
@pytest.mark.parametrize("content", [b"", b"not what it should be"])
def test_a_damaged_file_is_named_with_its_remedy(tmp_path, opener, content):
    (tmp_path / "broken").write_bytes(content)
    with pytest.raises(DamagedAssetError, match=r"broken is damaged.*guidepost setup"):
        opener(tmp_path / "broken")


@pytest.mark.parametrize("spoil", [lambda data: data[:-9], lambda data: bytes(len(data))])
def test_damaged_weights_are_named(run, tmp_path, spoil):
    run(lambda graph, rows: graph.linear(rows, "q"), np.ones((1, WIDTH)))
    weights = tmp_path / "graph.weights"
    weights.write_bytes(spoil(weights.read_bytes()))
    with pytest.raises(DamagedAssetError, match=r"graph\.weights is damaged"):
        open_session(tmp_path / "graph.onnx")


def test_rows_come_back_as_saved_whatever_their_size(tmp_path):
    table = (RNG.normal(size=(4, WIDTH)) * [[1], [1000], [0], [0.001]]).astype("f")
    Rows.save(tmp_path / "rows.npy", table)
    rows, chosen = Rows(tmp_path / "rows.npy"), table[[3, 1, 2, 3]]
    assert (np.abs(rows[3, 1, 2, 3] - chosen) <= np.abs(chosen).max(axis=1)[:, None] / 250).all()
    assert rows[()].shape == (0, WIDTH)
