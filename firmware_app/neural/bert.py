"""Two small BERTs: one says how well a passage fits a question, one finds the answer in it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from firmware_app.neural.arrays import Rows
from firmware_app.neural.byte_pairs import load_byte_pairs
from firmware_app.neural.session import open_session
from firmware_app.neural.word_pieces import load_word_pieces
from firmware_app.settings.paths import Paths

_MOST_TOKENS = 320
_LONGEST_SPAN = 30  # pieces
_SPANS_KEPT = 8
_OPENING, _SEPARATOR = 0, 2  # RoBERTa's tokens
# Cut as the tokenizer would, so that a span holds whole words and its characters are known.
_PIECE = re.compile(r"'s\b| ?[^\W_]+| ?[^\s\w]+")


class Span(NamedTuple):
    start: int  # in characters
    end: int
    probability: float  # among the passage's spans
    margin: float  # its score, less that of there being no answer


class _Bert:
    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder / "graph.onnx")
        self._words = Rows(folder / "words.npy")

    def _run(self, tokens: list[int], second_segment: int) -> NDArray[np.float32]:
        positions = np.arange(len(tokens))
        inputs = {
            "words": self._words[tokens],
            "positions": positions,
            "segments": (positions >= second_segment).astype(np.int64),
        }
        scores: NDArray[np.float32] = self._session.run(None, inputs)[0]
        return scores


class Reranker(_Bert):
    def __init__(self, paths: Paths) -> None:
        super().__init__(paths.built / "prose/reranker")
        self._tokenizer = load_word_pieces(paths.downloads / "minilm/tokenizer.json")

    def scores(self, question: str, texts: Sequence[str]) -> list[float]:
        """Logits: a passage that answers scores above about 0, and an unrelated one near -11."""
        pairs = (
            self._tokenizer.encode((question, text), padding=None, truncation=None)
            for text in texts
        )
        return [
            float(self._run(pair.ids[:_MOST_TOKENS], pair.type_ids.index(1))[0, 0])
            for pair in pairs
        ]


class SpanReader(_Bert):
    def __init__(self, paths: Paths) -> None:
        super().__init__(paths.built / "prose/reader")
        self._encode = load_byte_pairs(paths.built / "prose/reader/tokens.json").encode

    def spans(self, question: str, text: str, first: int = 0) -> list[Span]:
        """The likeliest answers that start at character `first` or later, best first."""
        tokens = [_OPENING, *self._encode(question)[: _MOST_TOKENS // 2], _SEPARATOR, _SEPARATOR]
        pieces, opening, closing = [], [], []
        for piece in _PIECE.finditer(text):
            if len(tokens) > _MOST_TOKENS:
                break
            before = len(tokens)
            tokens += self._encode(piece[0])
            if piece.end() > first:
                pieces.append(piece)
                opening.append(before)
                closing.append(len(tokens) - 1)
        if not pieces:
            return []
        scores = self._run([*tokens, _SEPARATOR], second_segment=len(tokens) + 1)
        starts, ends = np.triu_indices(len(pieces))
        short = ends - starts < _LONGEST_SPAN
        starts, ends = starts[short], ends[short]
        totals = scores[opening, 0][starts] + scores[closing, 1][ends]
        shares = np.exp(totals - totals.max())
        shares /= shares.sum()
        return [
            Span(
                pieces[starts[best]].end() - len(pieces[starts[best]][0].lstrip()),
                pieces[ends[best]].end(),
                float(shares[best]),
                float(totals[best] - scores[0].sum()),
            )
            for best in np.argsort(-totals)[:_SPANS_KEPT]
        ]
