"""Decides which clause holds the request, and which request it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from firmware_app.messages import Act, Operation
from firmware_app.understanding.intents.classifier import Classifier, Intent, Judgement
from firmware_app.understanding.words.clauses import clauses, withdrawn_until
from firmware_app.understanding.words.tokens import Token
from firmware_app.understanding.words.utterance import Sort, Utterance

_GRAMMAR = ("word", "number", "ordinal", "unit", "amount", "at", "duration", "meridiem")
_RIVALS = 3
_FLOOR = 0.03  # so that neither the whole nor the clauses have a veto
_WHOLE_ALONE = 0.06  # the support for a request that no one clause makes
_STANDS_ALONE = 0.4  # the probability at which one clause is taken for the whole request
_SECOND_REQUEST = 0.65
_ASIDE = 0.15  # what a clause counts for when it is a story or a courtesy
_STATEMENT, _LIST_ITEM = 0.8, 0.2  # and when it only states a wish, or trails a question
_WITHDRAWN = 0.05


@dataclass(frozen=True)
class Parse:
    """One way to take an utterance."""

    intent: Intent
    probability: float
    focus: Utterance  # the part that makes the request
    also: tuple[tuple[Intent, Utterance], ...]  # further attributes, asked in other clauses
    unexplained: tuple[int, ...]  # positions of words in the focus that the request has no use for
    likeness: float


class Parser:
    def __init__(self, classifier: Classifier, idle: set[str]) -> None:
        self._classifier, self._idle = classifier, idle
        intents = classifier.intents
        self.search = next(e for e in intents if (e.kind, e.operation) == ("venue", Operation.LIST))
        self._ordinary = np.array([intent.act is not Act.EMERGENCY for intent in intents])
        self._other = np.array([intent.act is Act.OTHER for intent in intents])
        self._aside = np.array(
            [
                bool(intent.follows)
                or intent.act not in (Act.ASK, Act.OTHER, Act.LOCATE, Act.DEFINE)
                for intent in intents
            ]
        )

    def judge(self, utterance: Utterance) -> list[Judgement]:
        """The whole first and then, if it has several, each clause."""
        parts = clauses(utterance)
        return self._classifier.judge([utterance, *(parts if len(parts) > 1 else ())])

    def parses(self, judgements: Sequence[Judgement]) -> Iterator[Parse]:
        """The likeliest few. The whole utterance and its best clause each have a say."""
        whole, *parts = judgements
        scores = whole.probabilities
        if parts:
            support = np.array([self._support(part, parts) for part in parts])
            scores = np.sqrt(scores + _FLOOR) * (support.max(axis=0) + _WHOLE_ALONE * scores)
        scores = scores * self._ordinary  # an emergency is judged on its own
        scores /= scores.sum()
        for number in np.argsort(-scores)[:_RIVALS]:
            intent, focus = self._classifier.intents[number], whole
            if parts:
                best = parts[int(support[:, number].argmax())]
                focus = best if best.probabilities[number] > _STANDS_ALONE else whole
            others = [part for part in parts if part is not focus and focus is not whole]
            yield Parse(
                intent=intent,
                probability=float(scores[number]),
                focus=focus.clause,
                also=tuple(self._further_attributes(others, intent)),
                unexplained=self._unexplained(focus.clause, intent),
                likeness=float(focus.likenesses[number]),
            )

    def as_a_search(self, utterance: Utterance) -> Parse:
        """For what is known by other means to be one."""
        return Parse(
            self.search, 1.0, utterance, (), self._unexplained(utterance, self.search), 1.0
        )

    def _support(self, part: Judgement, parts: Sequence[Judgement]) -> np.ndarray:
        clause = part.clause
        weights = np.where(self._aside, _ASIDE, 1.0)
        if not clause.part(clause.start, clause.start + 2).says("asking", "polar"):
            weights[self._other] = _ASIDE
            a_mere_list = all(
                token.word not in self._idle for token in clause.tokens[clause.start : clause.end]
            )
            weights *= _LIST_ITEM if a_mere_list and parts[0].clause.says("polar") else _STATEMENT
        if clause.start < withdrawn_until(clause.whole):
            weights *= _WITHDRAWN
        lateness = 1 + 0.2 * clause.start / parts[-1].clause.end  # the point tends to come last
        support: np.ndarray = part.probabilities * weights * lateness
        return support

    def _further_attributes(
        self, parts: Sequence[Judgement], main: Intent
    ) -> Iterator[tuple[Intent, Utterance]]:
        for part in parts:
            intent = self._classifier.intents[int(part.probabilities.argmax())]
            clause = part.clause
            if (
                (intent is not main or clause.mentions(Sort.NAME))
                and intent.operation in (Operation.LOOK_UP, Operation.VERIFY)
                and part.probabilities.max() > _SECOND_REQUEST
                and clause.start >= withdrawn_until(clause.whole)
                and _asks_in_its_own_right(clause, intent)
                and not self._unexplained(clause, intent)
            ):
                yield intent, clause

    def _unexplained(self, clause: Utterance, intent: Intent) -> tuple[int, ...]:
        covered = {
            index
            for start, end, term in clause.all_marks
            if term.group in _GRAMMAR or f"<{term.group}>" in intent.vocabulary
            for index in range(start, end)
        }
        return tuple(
            index
            for index, item in clause.items()
            if isinstance(item, Token)
            and index not in covered
            and item.word not in self._idle
            and intent.vocabulary.isdisjoint((item.word, item.word + "s", item.word[:-1]))
        )


def _asks_in_its_own_right(clause: Utterance, intent: Intent) -> bool:
    """Whether a clause beside the main request is a second question."""
    first = clause.part(clause.start, clause.start + 1)
    match intent.attribute, intent.operation:
        case "description", Operation.LOOK_UP:  # a trailing "what is it?" only repeats the request
            return first.says("and") or bool(clause.mentions(Sort.NAME))
        case "description", _:
            return False
        case "distance", _:  # "we're going to Sweden" is a story
            return clause.says("wh") or not first.says("speaker")
        case "hours", Operation.VERIFY:  # "can he get in?" may be about a wheelchair
            return clause.says("open", "closed") or bool(clause.mentions(Sort.WHEN))
    return bool(intent.attribute)
