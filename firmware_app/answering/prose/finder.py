"""Carries out a Request that has a query."""

from collections.abc import Sequence
from dataclasses import replace

from firmware_app.answering.prose.answers import (
    as_asked,
    matches_for,
    names_by_sound,
    respelt,
)
from firmware_app.answering.prose.browsing import SHOWN, select
from firmware_app.answering.prose.reading import Reading, pooled
from firmware_app.answering.prose.retrieval import Match
from firmware_app.answering.prose.shelf import Shelf, names
from firmware_app.answering.prose.spans import could_hold, quantities
from firmware_app.answering.prose.summaries import background, brief, on_topic, pages
from firmware_app.knowledge.passages import Passage
from firmware_app.language.prose_words import table
from firmware_app.messages.findings import Findings
from firmware_app.messages.prose import Excerpt, Excerpts, Expected, Query, Showing
from firmware_app.settings.config import ProseSettings
from firmware_app.settings.paths import Paths

_WORTH_A_MENTION = 0.02  # a runner-up's probability
_MOST_RUNNERS_UP = 3
_STATED = ("length", "area", "")  # the measures that a reply's values are in
# With no reader, a sentence is quoted only if it has all of several terms, and no rival has.
_WHOLLY, _FEWEST_TERMS, _CLEAR_LEAD, _UNREAD_CONFIDENCE = 0.95, 3, 0.1, 0.8


class ProseFinder:
    def __init__(self, paths: Paths, settings: ProseSettings) -> None:
        has_reader = settings.reader and (paths.built / "prose").exists()
        self.reading = Reading(paths) if has_reader else None
        self._least = settings.confidence / 100

    def find(self, query: Query, page: int, shelf: Shelf) -> Findings | None:
        """`page` counts the times that "more" was said. None if the prose does not say."""
        if query.expected is Expected.SUMMARY:
            if found := _tell_about(query, page, shelf):
                return found
            if query.is_one_name or not query.terms[1:]:
                return None
            query = replace(query, expected=Expected.SENTENCE)  # "castle opening hours"
        query, matches = matches_for(query, shelf, forced=not self._least)
        ranked = self._answers(query, matches) if matches else []
        if not ranked or ranked[0][0] < self._least:
            return None
        ranked = [ranked[0], *(each for each in ranked[1:] if each[0] >= _WORTH_A_MENTION)]
        ranked = ranked[: 1 + _MOST_RUNNERS_UP]
        passages = [passage for _, passage, _ in ranked]
        excerpts = tuple(_answer(*each, query, shelf) for each in ranked)
        if not page:
            return shelf.findings(Excerpts(Showing.ANSWER, excerpts), passages[:1], query)
        has_rivals = len(ranked) > 1 and not query.reading_on
        if has_rivals and page == 1:
            return shelf.findings(Excerpts(Showing.RUNNERS_UP, excerpts[1:]), passages[1:], query)
        paragraph, position = passages[0]
        whole = paragraph.passages
        return _page(whole[position + 1 :] or whole[:position], page - 1 - has_rivals, query, shelf)

    def _answers(self, query: Query, matches: list[Match]) -> list[tuple[float, Passage, str]]:
        if self.reading:
            candidates = self.reading.candidates(query, matches)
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


def _answer(share: float, passage: Passage, answer: str, query: Query, shelf: Shelf) -> Excerpt:
    stated = quantities(answer) if query.expected is Expected.QUANTITY else []
    return _excerpt(passage.text, passage, query, shelf)._replace(
        answer=as_asked(answer, passage, query),
        confidence=round(share, 2),
        values=tuple(each.amount for each in stated if each.measure in _STATED),
    )


def _tell_about(query: Query, page: int, shelf: Shelf) -> Findings | None:
    if query.implied and query.question.lower() in table("broad_topics"):
        of_it = replace(query, subjects=(query.implied,), implied=None)
        query = of_it if on_topic(of_it, shelf) else query
    passages = on_topic(query, shelf)
    for asked, written in () if passages else names_by_sound(query, shelf):
        known = any(each.entities for each in query.subjects)
        other = respelt(query, asked, written)
        if passages := [p for p in on_topic(other, shelf) if p.paragraph.spoken or not known]:
            query = other
            break
    if not passages and page and query.subjects:  # the first page was its profile
        passages, page = background(query.subjects[0], shelf), page - 1
    if not passages:
        return None
    labels = {each.paragraph.label for each in passages}
    is_one_section = len(labels) == 1 and bool(passages[0].paragraph.heading)
    if query.is_one_name or is_one_section or len({each.paragraph for each in passages}) <= SHOWN:
        return _page(passages, page, query, shelf)
    return _selection(passages, page, query, shelf)


def _selection(passages: Sequence[Passage], page: int, query: Query, shelf: Shelf) -> Findings:
    selection = select(passages, query, page)
    if selection.left == 1:
        return _page(select(passages, query, 0).shown[0].paragraph.passages, page, query, shelf)
    found = Excerpts(
        Showing.SELECTION if selection.shown else Showing.END,
        tuple(_excerpt(brief(each.text), each, query, shelf) for each in selection.shown),
        topics=tuple(selection.topics) if selection.shown else (),
        other_topics=selection.other_topics,
        paragraphs=frozenset(each.paragraph.number for each in selection.shown),
    )
    return shelf.findings(found, selection.shown, query)


def _page(passages: Sequence[Passage], page: int, query: Query, shelf: Shelf) -> Findings:
    shown, *rest = [*pages(passages)][page:] or [[]]
    if not shown:
        return shelf.findings(Excerpts(Showing.END), [], query)
    excerpt = _excerpt(" ".join(brief(each.text) for each in shown), shown[0], query, shelf)
    if query.is_one_name and not names(shown[0].paragraph.label_stems, query.subjects[0]):
        excerpt = excerpt._replace(label=as_asked(query.subjects[0].said, shown[0], query))
    return shelf.findings(Excerpts(Showing.SUMMARY, (excerpt,), more=bool(rest)), shown, query)


def _excerpt(text: str, passage: Passage, query: Query, shelf: Shelf) -> Excerpt:
    paragraph = passage.paragraph
    credit = shelf.knowledge.source(paragraph.source).credit
    return Excerpt(as_asked(text, passage, query), paragraph.label or credit, credit)
