"""Finds the likeliest token sequences in a tree."""

from collections.abc import Callable

import numpy as np

from firmware_app.speech.whisper.tree import TokenTree
from firmware_app.speech.whisper.vocabulary import END, Tokens

_MARGIN = 5.5  # nats behind the leader at which a hypothesis is given up
_LOOP_REPEATS = 4
_LONGEST_LOOP = 10  # tokens


def beam_search(
    tree: TokenTree, width: int, lengths: range, wording: Callable[[Tokens], str]
) -> list[tuple[Tokens, float]]:
    """Finished sequences with their log-probabilities, best first.

    Of those with the same `wording` only the best goes on, so that the beam is not spent on
    commas and capitals. Sequences are held to the `lengths`, in tokens, that the audio allows.
    """
    beam: list[tuple[Tokens, float]] = [((), 0.0)]
    finished: dict[str, tuple[Tokens, float]] = {}
    while beam:
        options = []
        for (tokens, score), row in zip(beam, tree.following([t for t, _ in beam]), strict=True):
            if len(tokens) >= lengths.stop or _is_looping(tokens):
                options.append((score + float(row[END]), tokens, END))
                continue
            first = END if len(tokens) >= lengths.start else END + 1
            likely = np.flatnonzero(row[first:] >= row[first:].max() - _MARGIN) + first
            likely = likely[np.argsort(-row[likely])[: 2 * width]]
            options += [(score + float(row[token]), tokens, int(token)) for token in likely]
        options.sort(reverse=True)
        floor = max([options[0][0], *(score for _, score in finished.values())]) - _MARGIN
        following: dict[str, tuple[Tokens, float]] = {}
        for score, tokens, token in options:
            if score < floor or len(following) == width:
                break
            if token != END:
                following.setdefault(wording((*tokens, token)), ((*tokens, token), score))
            elif score > finished.get(wording(tokens), ((), -np.inf))[1]:
                finished[wording(tokens)] = tokens, score
        beam = list(following.values())
        scores = sorted((score for _, score in finished.values()), reverse=True)
        if len(scores) >= width:
            beam = [(tokens, score) for tokens, score in beam if score > scores[width - 1]]
    return sorted(finished.values(), key=lambda found: -found[1])[:width]


def extend_draft(tree: TokenTree, draft: Tokens, longest: int) -> Tokens:
    """Greedy decoding. As far as `draft` is still right, it takes a single pass."""
    tree.following([draft])
    tokens: Tokens = ()
    while len(tokens) < longest and not _is_looping(tokens):
        token = END + int(tree.following([tokens])[0][END:].argmax())
        if token == END:
            break
        tokens += (token,)
    return tokens


def _is_looping(tokens: Tokens) -> bool:
    return any(
        tokens[-size:] * _LOOP_REPEATS == tokens[-size * _LOOP_REPEATS :]
        for size in range(1, min(_LONGEST_LOOP, len(tokens) // _LOOP_REPEATS) + 1)
    )
