"""Ranks a leaflet's sentences by meaning, for visitors who do not use its words."""

from dataclasses import replace
from functools import partial

from firmware_app.answering.prose.retrieval import Match, scored
from firmware_app.answering.prose.scope import Scope
from firmware_app.knowledge.passages import Passage
from firmware_app.knowledge.records import ARTICLE
from firmware_app.language.sentences import stems
from firmware_app.messages.prose import Query
from firmware_app.neural.similarity import Similarity

_MOST_SENTENCES = 80  # each costs about 3 ms the first time that it is compared
_MOST_FROM_ELSEWHERE = 4
_FOR_MEANING = 2 / 3  # of a match's score; the rest is for its words


def by_meaning(
    query: Query, matches: list[Match], scope: Scope, similarity: Similarity
) -> list[Match]:
    """All of the best match's document or section, best first. Empty if that is too long."""
    pool = _surroundings(matches[0].passage, scope)
    pool = [each for each in pool if scope.allows(each.paragraph, query.subjects)]
    if not pool:
        return []
    elsewhere = [each for each in matches[:_MOST_FROM_ELSEWHERE] if each.passage not in pool]
    found = [*scored(query, scope.libraries, pool), *elsewhere]
    asked = _without_title(query.question, pool[0].paragraph.owner.name)
    (cosines,) = similarity.cosines([asked], [_headed(each.passage) for each in found])
    compared = (
        replace(
            match,
            score=_FOR_MEANING * cosine + (1 - _FOR_MEANING) * match.score,
            likeness=cosine,
        )
        for match, cosine in zip(found, cosines.tolist(), strict=True)
    )
    return sorted(compared, key=lambda each: -each.score)


def _surroundings(passage: Passage, scope: Scope) -> list[Passage]:
    owner, heading = passage.paragraph.owner, passage.paragraph.heading
    if owner.kind != ARTICLE:
        return []
    whole = partial(scope.libraries[0].whole, owner.id, most=_MOST_SENTENCES)
    return whole(None) or whole(heading)


def _without_title(question: str, title: str) -> str:
    """The leaflet's own name would liken the question to every sentence that has it."""
    titled = set(stems(title))
    return " ".join(word for word in question.split() if not titled.issuperset(stems(word)))


def _headed(passage: Passage) -> str:
    heading = passage.paragraph.heading
    return f"{heading}: {passage.text}" if heading else passage.text
