"""Reranks the matches, reads answers out of the best, and says how likely each is."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from firmware_app.answering.prose.checks import could_answer
from firmware_app.answering.prose.retrieval import Match
from firmware_app.answering.prose.spans import agree
from firmware_app.knowledge.passages import Passage
from firmware_app.language.prose_words import table, word_set
from firmware_app.language.text import words
from firmware_app.messages.prose import Expected, Query
from firmware_app.settings.paths import Paths

if TYPE_CHECKING:
    from firmware_app.neural.bert import Reranker, SpanReader

_MOST_RERANKED, _MOST_READ = 8, 3
_WORTH_RERANKING, _WORTH_RERANKING_BY_MEANING = 0.7, 0.55  # of the best match's score
_WORTH_READING = 2.5  # how far below the best fit
_FOR_MEANING = 12  # brings a match's score to the scale of the reranker's
_ANSWERS_A_PASSAGE = 2
_RUN_IN_HEADING = 3  # words at most, as in "The Crown Room."
_ROOM = 450  # characters, within which the next sentence is read too


class Signs(NamedTuple):
    """What speaks for or against one possible answer."""

    base: float
    fit: float  # the reranker's score
    margin: float  # the reader's, over there being no answer
    share: float  # the log of its probability within the passage
    own: float
    near: float
    anywhere: float
    rarest_missing: float
    brevity: float  # of the question: few words match by chance
    likeness: float  # 0 if it was found by its words alone


@dataclass(frozen=True)
class Candidate:
    passage: Passage
    answer: str  # empty if the whole sentence is the answer
    signs: Signs

    @property
    def sort(self) -> str:
        """Each has weights of its own."""
        route = "meaning" if self.signs.likeness else "words"
        return f"{'span' if self.answer else 'sentence'}_by_{route}"

    def odds(self, weights: Mapping[str, float]) -> float:
        return math.exp(sum(weights[name] * sign for name, sign in self.signs._asdict().items()))


class PassageReader:
    """The models are loaded when a question first needs them."""

    def __init__(self, paths: Paths) -> None:
        self._paths = paths

    @cached_property
    def reranker(self) -> "Reranker":
        from firmware_app.neural.bert import Reranker

        return Reranker(self._paths)

    @cached_property
    def span_reader(self) -> "SpanReader":
        from firmware_app.neural.bert import SpanReader

        return SpanReader(self._paths)

    def load(self) -> None:
        _ = self.reranker, self.span_reader

    def candidates(self, query: Query, matches: Sequence[Match]) -> list[Candidate]:
        whole = query.expected is Expected.SENTENCE
        least = _WORTH_RERANKING_BY_MEANING if matches[0].likeness else _WORTH_RERANKING
        matches = [each for each in matches if each.score >= least * matches[0].score]
        matches = [m for m in matches if _is_a_statement(m.passage)] if whole else _apart(matches)
        matches = matches[:_MOST_RERANKED]
        windows = (_in_context(m, [m.passage] if whole else _window(m.passage)) for m in matches)
        texts = [_labelled(each) for each in windows]
        fits = self.reranker.scores(query.question, texts)
        best = _worth_reading(list(zip(fits, matches, strict=True)))
        if whole:
            return [Candidate(m.passage, "", _signs(query, m, fit, 0, 0)) for fit, m in best]
        return [each for fit, match in best for each in self._read(query, match, fit)]

    def _read(self, query: Query, match: Match, fit: float) -> Iterator[Candidate]:
        window = _in_context(match, _window(match.passage, reach=_ROOM))
        text = _labelled(window)
        starts = [
            len(text) - len(" ".join(p.text for p in window[at:])) for at in range(len(window))
        ]
        found: dict[tuple[Passage, str], list[float]] = {}
        for span in self.span_reader.spans(query.question, text, starts[0]):
            at = max(at for at, start in enumerate(starts) if start <= span.start)
            answer = _trimmed(text[span.start : min(span.end, starts[at] + len(window[at].text))])
            if not could_answer(answer, window[at].text, query):
                continue
            same = next((key for key in found if agree(key[1], answer)), (window[at], answer))
            found.setdefault(same, [span.margin, 0.0])[1] += span.probability
        for (passage, answer), (margin, share) in list(found.items())[:_ANSWERS_A_PASSAGE]:
            yield Candidate(
                passage, answer, _signs(query, match, fit, margin, math.log(share + 1e-4))
            )


def pooled(candidates: Sequence[Candidate]) -> list[tuple[float, Candidate]]:
    """Each distinct answer with its probability, best first. They compete with "no answer" too."""
    if not candidates:
        return []
    weights = table(f"weights.{candidates[0].sort}")
    odds = sorted(((each.odds(weights), each) for each in candidates), key=lambda pair: -pair[0])
    total = 1 + sum(each for each, _ in odds)
    groups: dict[Candidate, float] = {}
    for own, candidate in odds:
        leader = next((each for each in groups if _same(each, candidate)), candidate)
        groups[leader] = groups.get(leader, 0) + own / total
    return sorted(((share, each) for each, share in groups.items()), key=lambda pair: -pair[0])


def _worth_reading(fitted: list[tuple[float, Match]]) -> list[tuple[float, Match]]:
    def promise(pair: tuple[float, Match]) -> float:
        fit, match = pair
        return fit if match.likeness is None else fit + _FOR_MEANING * match.score

    ranked = sorted(fitted, key=promise, reverse=True)[:_MOST_READ]
    return [each for each in ranked if promise(each) >= promise(ranked[0]) - _WORTH_READING]


def _same(one: Candidate, other: Candidate) -> bool:
    return agree(one.answer, other.answer) if one.answer else one.passage.text == other.passage.text


def _signs(query: Query, match: Match, fit: float, margin: float, share: float) -> Signs:
    coverage = match.own, match.near, match.anywhere, match.rarest_missing
    return Signs(1, fit, margin, share, *coverage, 1 / len(query.terms), match.likeness or 0)


def _is_a_statement(passage: Passage) -> bool:
    said = words(passage.text)
    return len(said) > _RUN_IN_HEADING or not word_set("copulas").isdisjoint(said)


def _apart(matches: Sequence[Match]) -> list[Match]:
    """Less those that lie within the window of a better one."""
    kept: list[Match] = []
    for match in matches:
        if not any(match.passage in _window(better.passage) for better in kept):
            kept.append(match)
    return kept


def _window(passage: Passage, reach: int = 0) -> list[Passage]:
    """With the sentence before, which says what "it" is, and the next if that is within reach."""
    paragraph, position = passage
    first = max(position - 1, 0)
    with_next = paragraph.sentences[first : position + 2]
    count = len(with_next) if sum(map(len, with_next)) <= reach else position + 1 - first
    return paragraph.passages[first : first + count]


def _in_context(match: Match, window: list[Passage]) -> list[Passage]:
    return [match.antecedent, *window] if match.antecedent else window


def _labelled(window: Sequence[Passage]) -> str:
    text, label = " ".join(each.text for each in window), window[0].paragraph.label
    return f"{label}: {text}" if label else text


def _trimmed(span: str) -> str:
    """Less stray punctuation, and any bracket that does not close."""
    if span.count("(") > span.count(")"):
        span = span[: span.rindex("(")] or span
    span = span.strip(" ,;:.(")
    return span.rstrip(")") if span.count(")") > span.count("(") else span
