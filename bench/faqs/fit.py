"""Fits the weights in models/en/topics.toml that turn an answer's signs into its probability.

python -m bench.faqs.fit
"""

from collections import defaultdict
from unittest.mock import patch

import numpy as np
import tomlkit

from bench.faqs.sites import SITES, questions
from firmware_app.settings.paths import ENGLISH_DIR
from firmware_app.understanding.own.faqs import Faqs
from firmware_app.understanding.own.paraphrases import Signs

SHARES = {"everyday": 1.0, "oblique": 0.35}  # few visitors are oblique
ROUNDS, RIDGE = 20, 0.05


def examples():
    """For each answer weighed: its signs by clause, whether it is right, and its share."""
    for kiosk, manner, asked, context, wanted in questions(SITES):
        with patch.object(Faqs, "match", autospec=True, return_value=None) as match:
            kiosk.guide.understander.understand(asked, context, kiosk.situation)
        by_answer = defaultdict(list)
        for faqs, occasion in (call.args for call in match.call_args_list):
            for signs, entry in faqs.candidates(occasion):
                by_answer[entry.answer.question].append(signs)
        for question, signs in by_answer.items():
            yield np.array(signs, float), question == wanted, SHARES[manner]


def fit(clauses, right, shares):
    """Logistic regression by Newton's method, on the clause that best fits each answer."""
    right, shares = np.array(right), np.array(shares)
    weights = np.array([name == "likeness" for name in Signs._fields], float)
    for _ in range(ROUNDS):
        signs = np.array([each[(each @ weights).argmax()] for each in clauses])
        chances = 1 / (1 + np.exp(-signs @ weights))
        curve = (signs.T * shares * chances * (1 - chances)) @ signs + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curve, signs.T @ (shares * (right - chances)) - RIDGE * weights)
    return weights


def main():
    weights = fit(*zip(*examples(), strict=True)).round(1).tolist()
    file = ENGLISH_DIR / "topics.toml"
    document = tomlkit.parse(file.read_bytes())
    document["weights"].update(zip(Signs._fields, weights, strict=True))
    file.write_text(tomlkit.dumps(document), encoding="utf-8")
    print(document["weights"])


if __name__ == "__main__":
    main()
