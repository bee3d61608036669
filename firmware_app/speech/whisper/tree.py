"""The decoder's view of one utterance: a tree of every token sequence tried so far."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from firmware_app.neural.arrays import Rows
from firmware_app.neural.session import open_session
from firmware_app.speech.whisper.encoder import Tensors
from firmware_app.speech.whisper.vocabulary import NO_SPEECH, PROMPT, Tokens

_HIDDEN = -1e9
_ROWS_A_PASS = 36  # bounds the memory that the output layer takes


class Decoder:
    def __init__(self, folder: Path, threads: int) -> None:
        self.session = open_session(folder / "decoder.onnx", threads)
        self.embeddings = Rows(folder / "embeddings.npy")
        self.empty_past: Tensors = {
            value.name: np.zeros((value.shape[0], 0, value.shape[2]), np.float32)
            for value in self.session.get_inputs()
            if value.name.startswith("given_")
        }


class TokenTree:
    """A beam, a draft and a list of candidate sentences all grow the same tree.

    Each costs one pass over the weights for its new tokens, and nothing for shared prefixes.
    """

    def __init__(self, decoder: Decoder, audio: Tensors) -> None:
        self._decoder = decoder
        self._audio = audio
        self._past = decoder.empty_past
        self._lineage: dict[Tokens, list[int]] = {(): []}  # a node's ancestors' rows, and its own
        self._following: dict[Tokens, NDArray[np.float32]] = {}
        self._scores: dict[Tokens, float] = {}  # of a node's last token

    def following(self, sequences: Sequence[Tokens]) -> list[NDArray[np.float32]]:
        """After each sequence, the log-probability of every token."""
        paths = [PROMPT + sequence for sequence in sequences]
        self._following.update(self._grow(path for path in paths if path not in self._following))
        return [self._following[path] for path in paths]

    def score(self, sequences: Sequence[Tokens]) -> list[list[float]]:
        """The log-probability of each token of each sequence. Add `END` to score a whole text."""
        paths = [PROMPT + sequence for sequence in sequences]
        steps = [[path[: n + 1] for n in range(len(PROMPT), len(path))] for path in paths]
        wanted: dict[Tokens, list[int]] = {}
        for step in dict.fromkeys(step for path in steps for step in path):
            if step[:-1] in self._following:
                self._scores[step] = float(self._following[step[:-1]][step[-1]])
            elif step not in self._scores:
                wanted.setdefault(step[:-1], []).append(step[-1])
        for node, row in self._grow(wanted):
            self._scores |= {(*node, token): float(row[token]) for token in wanted.get(node, ())}
        return [[self._scores[step] for step in path] for path in steps]

    def no_speech(self) -> float:
        """Whisper's own probability that nobody spoke."""
        self.following([()])
        return float(np.exp(self._following[PROMPT[:1]][NO_SPEECH]))

    def _grow(self, paths: Iterable[Tokens]) -> Iterator[tuple[Tokens, NDArray[np.float32]]]:
        """Runs each path's last token and any new ancestors, and yields what follows each."""
        nodes: set[Tokens] = set()
        for path in paths:
            nodes.add(path)
            while (path := path[:-1]) not in self._lineage and path not in nodes:
                nodes.add(path)
        ordered = sorted(nodes)  # parents first
        for start in range(0, len(ordered), _ROWS_A_PASS):
            batch = ordered[start : start + _ROWS_A_PASS]
            yield from zip(batch, self._run(batch), strict=True)

    def _run(self, nodes: list[Tokens]) -> NDArray[np.float32]:
        known = next(iter(self._past.values())).shape[1]
        mask = np.full((len(nodes), known + len(nodes)), _HIDDEN, np.float32)
        for row, node in enumerate(nodes):
            self._lineage[node] = [*self._lineage[node[:-1]], known + row]
            mask[row, self._lineage[node]] = 0
        inputs = {
            "embeddings": self._decoder.embeddings[[node[-1] for node in nodes]],
            "positions": np.array([len(node) - 1 for node in nodes]),
            "mask": mask,
        }
        outputs = ["next", *(name.removeprefix("given_") for name in self._past)]
        following, *past = self._decoder.session.run(outputs, inputs | self._past | self._audio)
        self._past = dict(zip(self._past, past, strict=True))
        return np.asarray(following)
