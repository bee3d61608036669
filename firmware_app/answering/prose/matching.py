"""The sentences that may answer a question, once its names are found by spelling or by sound."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from firmware_app.answering.prose.meaning import by_meaning
from firmware_app.answering.prose.retrieval import Match, has_any, retrieve
from firmware_app.answering.prose.scope import Scope
from firmware_app.knowledge.passages import Passage
from firmware_app.knowledge.records import ARTICLE
from firmware_app.knowledge.soundalikes import soundalikes
from firmware_app.language.prose_words import table, word_set
from firmware_app.language.sentences import stems
from firmware_app.language.text import words
from firmware_app.messages import Entity
from firmware_app.messages.prose import Expected, Query, Subject
from firmware_app.neural.similarity import Similarity

_WORTH_A_LOOK = 0.3  # of the terms' weight; with less in any paragraph, no model is run
_WORTH_COMPARING = 0.15  # the same, for comparing a leaflet by meaning
_ALIKE = 0.3  # a cosine
_MOSTLY = 0.7
_TITLES_TRIED = 5
_SELF_SUFFICIENT = 3  # terms
_NEARLY_AS_GOOD = 0.1
_LIKELY_THE_NAME = 0.6  # a match's score: "flavour" sounds like "Oliver", but nothing else fits


def matches_for(
    query: Query, scope: Scope, similarity: Similarity | None = None, *, forced: bool = False
) -> tuple[Query, list[Match]]:
    """With the query as it was searched for, since a name may have been found by its sound."""
    if query.implied and _leans_on_the_last(query):
        query = _about(query, query.implied)
    found = _allowed(query, scope)
    for asked, written in names_by_sound(query, scope):
        other = respelt(query, asked, written)
        known = any(each.entities and each.said in asked for each in query.subjects)
        # A place that is known by this name is never the like-sounding one in a leaflet.
        rivals = [m for m in _allowed(other, scope) if m.passage.paragraph.spoken or not known]
        if rivals and rivals[0].score > max([_LIKELY_THE_NAME, *(m.score for m in found[:1])]):
            query, found = other, rivals
    if similarity and found and found[0].anywhere >= _WORTH_COMPARING:
        found = by_meaning(query, found, scope, similarity) or found
    if forced:
        return query, found or retrieve(query, scope.libraries, scope.libraries)
    if query.implied or query.expected is Expected.SENTENCE:
        # An answer of the operator's means little without its question, which did not match.
        found = [each for each in found if each.passage.paragraph.owner.kind != "answer"]
    if wanted := stems(" ".join(query.passed_over)):
        found = [each for each in found if has_any(each.passage.paragraph, wanted)]
    if query.implied:
        kept = [each for each in found if scope.allows(each.passage.paragraph, [query.implied])]
        found = kept if kept and kept[0].score > found[0].score - _NEARLY_AS_GOOD else found
    is_worth_reading = any(
        each.anywhere >= _WORTH_A_LOOK or (each.likeness or 0) >= _ALIKE for each in found
    )
    return query, found if is_worth_reading else []


def is_covered(query: Query, scope: Scope) -> bool:
    """Whether some paragraph has most of its words, answer or no answer."""
    return any(each.anywhere >= _MOSTLY for each in matches_for(query, scope)[1])


def names_a_leaflet(query: Query, answered_for: Iterable[Entity], scope: Scope) -> bool:
    """Whether a stored answer passed over a name that stands in a leaflet's title."""
    site, world = scope.libraries[0], scope.libraries[-1]
    unused = [*query.passed_over, *(each.said for each in query.subjects if not each.entities)]
    accounted_for = [table("names.generic"), *(each.name for each in answered_for)]
    left = set(stems(" ".join(unused))) - set(stems(" ".join(accounted_for)))
    rare = {each for each in left if not world.count(each)}
    found = site.search([{each: 1.0} for each in rare], _TITLES_TRIED) if rare else []
    owners = {each.paragraph.owner for each in found}
    return any(each.kind == ARTICLE and not rare.isdisjoint(stems(each.name)) for each in owners)


def names_by_sound(query: Query, scope: Scope) -> Iterator[tuple[str, str]]:
    """Runs of the question that the site's prose may have written otherwise, and how."""
    site = scope.libraries[0]
    named = {word for each in query.subjects for word in words(each.said)}
    doubtful = {
        term
        for term, stem in zip(query.terms, stems(" ".join(query.terms)), strict=True)
        if not any(each.count(stem) for each in scope.libraries)
        or (term in named and (site.has_transcripts or not site.count(stem)))
    }
    if doubtful and site.size:
        said = [word.strip(",.?!").removesuffix("'s") for word in query.question.split()]
        for asked, written in soundalikes(scope.knowledge.databases[0], said):
            if doubtful.intersection(words(asked)) and words(asked) != words(written):
                yield asked, written


def respelt(query: Query, asked: str, written: str) -> Query:
    question = query.question.replace(asked, written)
    kept = [term for term in query.terms if term not in words(asked)]
    others = [each for each in query.subjects if set(words(each.said)).isdisjoint(words(asked))]
    meant = (e for each in query.subjects if each not in others for e in each.entities)
    return replace(
        query,
        question=question,
        terms=tuple(dict.fromkeys([*kept, *words(written)])),
        subjects=(*others, Subject(written, tuple(meant))),
        respelt=(*query.respelt, (asked, written)),
    )


def as_asked(text: str, passage: Passage, query: Query) -> str:
    """A transcript's guess at a name gives way to the visitor's."""
    for asked, written in query.respelt if passage.paragraph.spoken else ():
        text = text.replace(written, asked.title() if asked.islower() else asked)
    return text


def _allowed(query: Query, scope: Scope) -> list[Match]:
    found = retrieve(query, scope.libraries, scope.libraries_for(query))
    return [each for each in found if scope.allows(each.passage.paragraph, query.subjects)]


def _leans_on_the_last(query: Query) -> bool:
    """ "Who was the architect?" does, but not "Who built the cathedral?"."""
    short = len(query.terms) < _SELF_SUFFICIENT and query.expected is not Expected.SENTENCE
    return short and word_set("names.generic").isdisjoint(query.terms)


def _about(query: Query, subject: Subject) -> Query:
    terms: Sequence[str] = [*query.terms, *words(subject.said)]
    return replace(
        query,
        question=f"{subject.said}: {query.question}",
        terms=tuple(dict.fromkeys(terms)),
        subjects=(subject,),
        implied=None,
    )
