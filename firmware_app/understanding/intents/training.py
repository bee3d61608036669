"""Fits the classifier of requests to the phrasings."""

import json
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from firmware_app.language.phrasings import Phrasebook
from firmware_app.language.terms import Terms
from firmware_app.neural.embedding import DIMENSIONS, Embedder, Vectors
from firmware_app.settings.paths import ENGLISH_DIR, Paths
from firmware_app.understanding.intents.classifier import softmax
from firmware_app.understanding.intents.features import View, view
from firmware_app.understanding.intents.model import model_path, save_model
from firmware_app.understanding.words.tagger import NEEDS, Tagger, longest_first, term_mentions
from firmware_app.understanding.words.times import time_mentions
from firmware_app.understanding.words.tokens import tokenise
from firmware_app.understanding.words.utterance import Mention, Sort

_DRAWS, _EAGER_DRAWS = 90, 30  # for each phrasing of weight one
_DRESSED_SHARE = 0.7
_LEARNER_SHARE = 0.35  # of dressed examples, which lose some of their small words
_EPOCHS, _BATCH, _LEARNING_RATE, _DECAY = 12, 256, 0.03, 0.02
_GRAM_DROPOUT = 0.4  # so that the embedding, which generalises, has to carry its share
_EMBEDDING_GAIN = 4.0
_CLASS_SORTS = {"currency": Sort.CURRENCY, "language": Sort.ADJECTIVE, "demonym": Sort.ADJECTIVE}
_CLASS_WORD = "xclassx"  # no language spells a word so


def fit(paths: Paths, folder: Path = ENGLISH_DIR) -> None:
    book, terms = Phrasebook(folder), Terms(folder)
    tagger, embedder = Tagger(terms), Embedder(paths.downloads / "minilm")
    numbers = {name: number for number, name in enumerate(book.intents)}

    labelled = {(numbers[intent], seen): bare for intent, seen, bare in _examples(book, tagger)}
    rows = sorted(labelled, key=lambda row: (row[0], row[1].sentence))
    labels, views = np.array([label for label, _ in rows]), [each for _, each in rows]
    embeddings = embedder.embed([each.sentence for each in views])
    counts = Counter(gram for each in views for gram in each.grams)
    grams = sorted(gram for gram, count in counts.items() if count > 1 or " " not in gram)
    weights, bias = _regress(embeddings, views, grams, labels)

    bare = np.array([labelled[row] for row in rows])
    edges = np.searchsorted(labels[bare], range(len(numbers))).tolist()
    needs = [term for term in terms if term.group in (*NEEDS, "category") and not term.plural]
    everyday, real = _word_lists(paths)
    save_model(
        model_path(paths.built),
        weights,
        bias,
        {"examples": embeddings[bare], "needs": embedder.embed([need.text for need in needs])},
        intents=[
            table | {"vocabulary": sorted(book.vocabulary(name)), "first_example": edges[number]}
            for number, (name, table) in enumerate(book.intents.items())
        ],
        grams=grams,
        everyday=everyday,
        real=real,
        needs=[need.value for need in needs],
    )


def _examples(book: Phrasebook, tagger: Tagger) -> Iterator[tuple[str, View, bool]]:
    """Each example's intent, its view, and whether it is a request and nothing more.

    Of the sentences drawn, those are kept that show their phrasing with some new pair of words.
    """
    for phrasing in book.phrasings:
        rng = random.Random(phrasing.template)  # so that an edit to one leaves the rest alone
        shown: set[str] = set()
        drawn = (book.expand(phrasing.template, rng) for _ in range(_DRAWS * phrasing.weight))
        for number, text in enumerate(dict.fromkeys(drawn)):
            seen = _view(text, tagger)
            news = sum(gram.count(" ") < 2 for gram in seen.grams - shown)
            if news >= (1 if number < _EAGER_DRAWS * phrasing.weight else 2):
                shown |= seen.grams
                if rng.random() < _DRESSED_SHARE:
                    varied = _as_a_learner(book.dress(phrasing, text, rng), tagger, rng)
                    yield phrasing.intent, _view(varied, tagger), False
                yield phrasing.intent, seen, True


def _as_a_learner(text: str, tagger: Tagger, rng: random.Random) -> str:
    pieces = text.split()
    if len(pieces) < 5 or rng.random() > _LEARNER_SHARE:
        return text
    small = [piece.lower() in tagger.idle and len(piece) <= 3 for piece in pieces]
    return " ".join(
        p for p, drop in zip(pieces, small, strict=True) if not drop or rng.random() < 0.5
    )


def _view(text: str, tagger: Tagger) -> View:
    """Sees a phrasing just as a question is seen, its class tokens being the names."""
    tokens = tokenise(re.sub(r"\$(\w+)('s)?", rf"{_CLASS_WORD}\1", text))
    utterance = tagger.tag(tagger.without_fillers(tokens) or tokens)
    names = [
        Mention(index, index + 1, _CLASS_SORTS.get(token.word.removeprefix(_CLASS_WORD), Sort.NAME))
        for index, token in enumerate(utterance.tokens)
        if token.word.startswith(_CLASS_WORD)
    ]
    mentions = longest_first([*names, *term_mentions(utterance), *time_mentions(utterance)])
    return view(utterance.with_mentions(mentions), tagger.stand_ins)


def _word_lists(paths: Paths) -> tuple[list[str], list[str]]:
    """Two vocabularies make a dictionary: Whisper's keeps case, and MiniLM's is English."""

    def vocabulary(model: str) -> set[str]:
        tokenizer = json.loads((paths.downloads / model / "tokenizer.json").read_bytes())
        return set(tokenizer["model"]["vocab"])

    real = {word for word in vocabulary("minilm") if word.isascii() and word.isalpha()}
    word_start = "\u0120"
    cased = vocabulary("whisper-base")
    return sorted(word for word in real if word_start + word in cased), sorted(real)


def _regress(
    embeddings: Vectors, views: Sequence[View], grams: Sequence[str], labels: NDArray[np.int64]
) -> tuple[Vectors, Vectors]:
    """Multinomial logistic regression by Adam, rare intents weighing a little more."""
    rng = np.random.default_rng(0)
    columns = {gram: column for column, gram in enumerate(grams, DIMENSIONS)}
    present = [sorted(columns[g] for g in each.grams if g in columns) for each in views]
    frequencies = np.bincount(labels)
    importance = ((frequencies.mean() / frequencies) ** 0.3).astype(np.float32)
    weights = np.zeros((DIMENSIONS + len(grams) + 1, len(frequencies)), np.float32)
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    batches = [
        batch
        for _ in range(_EPOCHS)
        for batch in np.array_split(rng.permutation(len(labels)), len(labels) // _BATCH + 1)
    ]
    for step, batch in enumerate(batches, 1):
        rows = np.repeat(range(len(batch)), [len(present[example]) for example in batch])
        used, places = np.unique(np.concatenate([present[e] for e in batch]), return_inverse=True)
        seen = np.zeros((len(batch), len(used)), np.float32)
        seen[rows, places] = (rng.random(len(rows)) > _GRAM_DROPOUT) / (1 - _GRAM_DROPOUT)
        inputs = np.hstack([embeddings[batch] * _EMBEDDING_GAIN, seen, np.ones_like(seen[:, :1])])
        active = np.concatenate([range(DIMENSIONS), used, [-1]])
        errors = softmax(inputs @ weights[active])
        errors[range(len(batch)), labels[batch]] -= 1
        gradient = inputs.T @ (errors * importance[labels[batch], None]) / len(batch)
        mean[active] += 0.1 * (gradient - mean[active])
        square[active] += 0.01 * (gradient**2 - square[active])
        rate = _LEARNING_RATE * (1 - step / len(batches))
        update = mean[active] / (np.sqrt(square[active]) + 1e-4) + _DECAY * weights[active]
        weights[active] -= rate * update
    weights[:DIMENSIONS] *= _EMBEDDING_GAIN
    return weights[:-1], weights[-1]
