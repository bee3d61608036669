"""Tells about a topic: a summary, a page at a time, or the best few of many paragraphs."""

from collections.abc import Sequence
from dataclasses import replace

from firmware_app.answering.prose.browsing import SHOWN, select
from firmware_app.answering.prose.matching import as_asked, names_by_sound, respelt
from firmware_app.answering.prose.scope import Scope, names
from firmware_app.answering.prose.summaries import background, brief, on_topic, pages
from firmware_app.knowledge.passages import Passage
from firmware_app.language.prose_words import table
from firmware_app.messages.findings import Findings
from firmware_app.messages.prose import Excerpt, Excerpts, Query, Showing


def tell_about(query: Query, page: int, scope: Scope) -> Findings | None:
    if query.implied and query.question.lower() in table("broad_topics"):
        of_it = replace(query, subjects=(query.implied,), implied=None)
        query = of_it if on_topic(of_it, scope) else query
    passages = on_topic(query, scope)
    for asked, written in () if passages else names_by_sound(query, scope):
        known = any(each.entities for each in query.subjects)
        other = respelt(query, asked, written)
        if passages := [p for p in on_topic(other, scope) if p.paragraph.spoken or not known]:
            query = other
            break
    if not passages and page and query.subjects:  # the first page was its profile
        passages, page = background(query.subjects[0], scope), page - 1
    if not passages:
        return None
    labels = {each.paragraph.label for each in passages}
    is_one_section = len(labels) == 1 and bool(passages[0].paragraph.heading)
    if query.is_one_name or is_one_section or len({each.paragraph for each in passages}) <= SHOWN:
        return summary_page(passages, page, query, scope)
    return _selection(passages, page, query, scope)


def _selection(passages: Sequence[Passage], page: int, query: Query, scope: Scope) -> Findings:
    selection = select(passages, query, page)
    if selection.left == 1:
        return summary_page(
            select(passages, query, 0).shown[0].paragraph.passages, page, query, scope
        )
    found = Excerpts(
        Showing.SELECTION if selection.shown else Showing.END,
        tuple(excerpt_of(brief(each.text), each, query, scope) for each in selection.shown),
        topics=tuple(selection.topics) if selection.shown else (),
        other_topics=selection.other_topics,
        paragraphs=frozenset(each.paragraph.number for each in selection.shown),
    )
    return scope.findings(found, selection.shown, query)


def summary_page(passages: Sequence[Passage], page: int, query: Query, scope: Scope) -> Findings:
    shown, *rest = [*pages(passages)][page:] or [[]]
    if not shown:
        return scope.findings(Excerpts(Showing.END), [], query)
    excerpt = excerpt_of(" ".join(brief(each.text) for each in shown), shown[0], query, scope)
    if query.is_one_name and not names(shown[0].paragraph.label_stems, query.subjects[0]):
        excerpt = excerpt._replace(label=as_asked(query.subjects[0].said, shown[0], query))
    return scope.findings(Excerpts(Showing.SUMMARY, (excerpt,), more=bool(rest)), shown, query)


def excerpt_of(text: str, passage: Passage, query: Query, scope: Scope) -> Excerpt:
    paragraph = passage.paragraph
    credit = scope.knowledge.source(paragraph.source).credit
    return Excerpt(as_asked(text, passage, query), paragraph.label or credit, credit)
