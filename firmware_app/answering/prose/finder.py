"""Carries out a Request that has a query."""

from dataclasses import replace

from firmware_app.answering.prose.matching import (
    as_asked,
    matches_for,
)
from firmware_app.answering.prose.reading import PassageReader, pooled
from firmware_app.answering.prose.retrieval import Match
from firmware_app.answering.prose.scope import Scope
from firmware_app.answering.prose.spans import could_hold, quantities
from firmware_app.answering.prose.topics import excerpt_of, summary_page, tell_about
from firmware_app.knowledge.passages import Passage
from firmware_app.messages.findings import Findings
from firmware_app.messages.prose import Excerpt, Excerpts, Expected, Query, Showing
from firmware_app.neural.similarity import Similarity
from firmware_app.settings.config import ProseSettings
from firmware_app.settings.paths import Paths

_WORTH_OFFERING = 0.3  # the probability of an answer too doubtful to give
_WORTH_A_MENTION = 0.02  # a runner-up's probability
_MOST_RUNNERS_UP = 3
_STATED = ("length", "area", "")  # the measures that a reply's values are in
# With no reader, a sentence is quoted only if it has all of several terms, and no rival has.
_WHOLLY, _FEWEST_TERMS, _CLEAR_LEAD, _UNREAD_CONFIDENCE = 0.95, 3, 0.1, 0.8


class ProseFinder:
    def __init__(self, paths: Paths, settings: ProseSettings, similarity: Similarity) -> None:
        has_reader = settings.reader and (paths.built / "prose").exists()
        self.reader = PassageReader(paths) if has_reader else None
        self._similarity = similarity if has_reader else None
        self._least = settings.confidence / 100

    def find(self, query: Query, page: int, scope: Scope) -> Findings | None:
        """`page` counts the times that "more" was said. None if the prose does not say."""
        if query.expected is Expected.SUMMARY:
            if found := tell_about(query, page, scope):
                return found
            if query.is_one_name or not query.terms[1:]:
                return None
            query = replace(query, expected=Expected.SENTENCE)  # "castle opening hours"
        query, matches = matches_for(query, scope, self._similarity, forced=not self._least)
        ranked = self._answers(query, matches) if matches else []
        if not ranked or ranked[0][0] < min(self._least, _WORTH_OFFERING):
            return None
        ranked = [ranked[0], *(each for each in ranked[1:] if each[0] >= _WORTH_A_MENTION)]
        ranked = ranked[: 1 + _MOST_RUNNERS_UP]
        passages = [passage for _, passage, _ in ranked]
        excerpts = tuple(_answer(*each, query, scope) for each in ranked)
        if not page:
            showing = Showing.ANSWER if ranked[0][0] >= self._least else Showing.DOUBTFUL
            return scope.findings(Excerpts(showing, excerpts), passages[:1], query)
        has_rivals = len(ranked) > 1 and not query.reading_on
        if has_rivals and page == 1:
            return scope.findings(Excerpts(Showing.RUNNERS_UP, excerpts[1:]), passages[1:], query)
        paragraph, position = passages[0]
        whole = paragraph.passages
        return summary_page(
            whole[position + 1 :] or whole[:position], page - 1 - has_rivals, query, scope
        )

    def _answers(self, query: Query, matches: list[Match]) -> list[tuple[float, Passage, str]]:
        if self.reader:
            candidates = self.reader.candidates(query, matches)
            return [(share, each.passage, each.answer) for share, each in pooled(candidates)]
        best, *rest = matches
        typed = query.expected in (Expected.TIME, Expected.QUANTITY)
        sure = (
            best.near >= _WHOLLY
            and len(query.terms) >= _FEWEST_TERMS
            and all(best.score - each.score >= _CLEAR_LEAD for each in rest)
            and (not typed or could_hold(best.passage.text, query.expected))
        )
        return [(_UNREAD_CONFIDENCE if sure else 0, best.passage, "")]


def _answer(share: float, passage: Passage, answer: str, query: Query, scope: Scope) -> Excerpt:
    stated = quantities(answer) if query.expected is Expected.QUANTITY else []
    return excerpt_of(passage.text, passage, query, scope)._replace(
        answer=as_asked(answer, passage, query),
        confidence=round(share, 2),
        values=tuple(each.amount for each in stated if each.measure in _STATED),
    )
