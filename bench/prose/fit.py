"""Fits the weights in models/en/prose.toml that turn an answer's signs into its probability.

python -m bench.prose.fit words|meaning

The documents beside this file, and their questions, are model-written and model-labelled, and their
facts are unchecked. Over a third of the questions have no answer in them. Those in `guides` are put
loosely, as visitors put them, so they are used only where sentences are compared by meaning.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import tomlkit

from bench.prose.library import RIGHT, f1, guide_for, holds, home_with, query_of, questions_in
from firmware_app.answering.prose.matching import matches_for
from firmware_app.answering.prose.reading import Signs
from firmware_app.answering.prose.scope import Scope
from firmware_app.messages.prose import Expected
from firmware_app.settings.paths import ENGLISH_DIR

HERE = Path(__file__).parent
FOLDERS = {"words": ["leaflets"], "meaning": ["leaflets", "guides"]}
STEPS, RATE = 4000, 0.02
RIDGE = 0.15
# The hardest questions with no answer share the most words, which would teach the wrong lesson.
FOR = ("fit", "margin", "share", "own", "near", "anywhere", "likeness")
AGAINST = ("rarest_missing", "brevity")


def examples(folder: Path, route: str) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    """For each question, its candidates' signs and which of them are right."""
    with home_with(sorted(folder.glob("*.md"))) as paths:
        guide = guide_for(paths)
        similarity = guide.understander.similarity if route == "meaning" else None
        scope = Scope(guide.knowledge, guide.situation(None, clock_trusted=True))
        for each in questions_in(folder):
            query = query_of(guide, each["question"])
            if not query or query.expected is Expected.SUMMARY:
                continue
            query, matches = matches_for(query, scope, similarity)
            if candidates := matches and guide.prose.reader.candidates(query, matches):
                right = [
                    f1(c.answer, each["answers"]) >= RIGHT
                    if c.answer
                    else holds(c.passage.text, each["answers"])
                    for c in candidates
                ]
                yield candidates[0].sort, np.array([c.signs for c in candidates]), np.array(right)


def fit(cases: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """The candidates and "no answer" share one softmax, and the right ones' share is maximised."""
    width = max(len(right) for _, right in cases) + 1
    signs = np.zeros((len(cases), width, len(Signs._fields)))
    present, wanted = np.zeros((2, len(cases), width))
    for row, (own, right) in enumerate(cases):
        signs[row, 1 : len(own) + 1], present[row, : len(own) + 1] = own, 1
        wanted[row, : len(own) + 1] = [not right.any(), *right]
    scale = np.sqrt((signs**2).sum((0, 1)) / present[:, 1:].sum()).clip(min=1e-6)
    signs, weights = signs / scale, np.zeros(len(Signs._fields))
    least = np.array([0 if name in FOR else -np.inf for name in Signs._fields])
    most = np.array([0 if name in AGAINST else np.inf for name in Signs._fields])
    for _ in range(STEPS):
        odds = np.exp(signs @ weights) * present
        shares, ideal = (each / each.sum(1, keepdims=True) for each in (odds, odds * wanted))
        slope = np.einsum("qc,qcs->s", ideal - shares, signs) - RIDGE * weights
        weights = (weights + RATE * slope / np.sqrt(len(cases))).clip(least, most)
    return weights / scale


def main() -> None:
    route, by_sort = sys.argv[1], defaultdict(list)
    for folder in FOLDERS[route]:
        for sort, *case in examples(HERE / folder, route):
            if sort.endswith(route):
                by_sort[sort].append(case)
    file = ENGLISH_DIR / "prose.toml"
    document = tomlkit.parse(file.read_bytes())
    for sort, cases in by_sort.items():
        weights = dict(zip(Signs._fields, fit(cases).round(2).tolist(), strict=True))
        document["weights"][sort].update(weights)
        print(f"{sort}, from {len(cases)} questions: {weights}")
    file.write_text(tomlkit.dumps(document), encoding="utf-8")


if __name__ == "__main__":
    main()
