"""Matches a question to what the operator has added: a column's header, or a question of theirs.

Both sides are embedded with their names taken out, and the names must agree.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property

from firmware_app.knowledge.records import COLUMN
from firmware_app.knowledge.spelling import LOCAL_KINDS
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.text import words
from firmware_app.messages import (
    Act,
    Choice,
    Context,
    Entity,
    Feature,
    Filters,
    Operation,
    Request,
    Site,
    Target,
)
from firmware_app.neural.similarity import Similarity
from firmware_app.understanding.conditions.vocabulary import OwnWords
from firmware_app.understanding.own.asked import Asked, read_asked
from firmware_app.understanding.own.faqs import Faqs, Occasion
from firmware_app.understanding.own.gists import Gists, stems
from firmware_app.understanding.reader import Markup, Reader

# Least similarities: where the question is otherwise not understood, and where it is.
_LIKE_A_HEADER, _LIKE_A_HEADER_BEYOND_DOUBT = 0.58, 0.8
_SHARED_WORD = 0.15  # what it adds to a header's similarity


class OwnMatcher:
    def __init__(
        self, knowledge: Knowledge, reader: Reader, similarity: Similarity, idle: Collection[str]
    ) -> None:
        self._knowledge, self._idle = knowledge, idle
        self._gists = Gists(similarity, idle)
        self._own_words = OwnWords(knowledge)
        self._faqs = Faqs(knowledge, reader, self._gists)

    def match(
        self, markup: Markup, usual: Request, explained: bool, context: Context, site: Site
    ) -> Request | Choice | None:
        """`usual` is how it is otherwise understood, and `explained` whether with every word.

        A Choice is an answer that may be meant, but is too doubtful to give.
        """
        asked = read_asked(markup, site, self._knowledge, self._idle)
        sure = usual.act is Act.ASK and explained and not any(t.unknown for t in usual.targets)
        if usual.act not in (Act.ASK, Act.OTHER):  # "thanks" may only lead up to a question
            return self._faqs.match(Occasion(asked, usual, True, context, site))
        last = context.request
        only_names = asked.places and not asked.telling and not asked.sentence.startswith("whe")
        if only_names and last and last.topic.startswith(COLUMN):  # "and at the Foo Museum?"
            return replace(last, targets=asked.places)
        meant = self._meant(asked, usual, context)
        sure &= (
            bool(asked.places) or not any(each.entities for each in usual.targets) or bool(meant)
        )
        answer = self._faqs.match(Occasion(asked, usual, sure, context, site))
        if isinstance(answer, Request):
            return answer
        return self._column(asked, meant, usual, sure) or answer

    @cached_property
    def _columns(self) -> list[str]:
        return self._knowledge.columns()

    def _meant(self, asked: Asked, usual: Request, context: Context) -> tuple[Target, ...]:
        """The places named, or else "it", unless the question is about something else."""
        if asked.places or asked.strangers:
            return asked.places
        if usual.targets and usual.targets[0].lookup:
            return usual.targets
        spoken_of = context.subjects or context.results
        one = spoken_of if len(spoken_of) == 1 and spoken_of[0].kind in LOCAL_KINDS else ()
        return tuple(Target(each.name, (each,)) for each in one)

    def _column(
        self, asked: Asked, meant: tuple[Target, ...], usual: Request, sure: bool
    ) -> Request | None:
        searching = usual.kind == "venue" and not asked.places and not usual.targets
        searching |= bool(asked.categories) and not asked.places and not meant
        telling = [
            word
            for word in asked.telling
            if not (searching and stems([word]) & stems(words(" ".join(asked.categories))))
        ]
        if not telling or not self._columns:
            return None
        score, column = max((self._likeness(telling, each), each) for each in self._columns)
        for feature in self._own_words.meanings.get(" ".join(telling), [])[:1]:  # "is it cheap?"
            if feature.attribute in self._columns:
                score, column = 1.0, feature.attribute
        known = [entity for place in meant for entity in place.entities]
        has_it = any(self._knowledge.facts(each.id, column) for each in known)
        # Only a fact in hand displaces a usual reading, and never "the nearest toilet to it".
        displaces = has_it and not (usual.origin and usual.filters.categories and len(telling) > 1)
        if score < (_LIKE_A_HEADER_BEYOND_DOUBT if sure else _LIKE_A_HEADER):
            return None
        if searching or not (meant or asked.strangers):
            return None if sure else self._search(column, asked, usual)
        if (sure and not displaces) or not _are_local(known, has_it) or not meant:
            return None
        return Request(attributes=("description",), targets=meant, topic=column)

    def _search(self, column: str, asked: Asked, usual: Request) -> Request | None:
        """ "Which cafes allow dogs?" """
        if not self._knowledge.having(column, "yes", "venue"):
            return None
        if usual.kind != "venue":
            filters = Filters(tuple(sorted(asked.categories)))
            usual = Request(operation=Operation.LIST, kind="venue", filters=filters, limit=3)
        features = (*usual.filters.features, Feature(column, ("yes",)))
        return replace(usual, filters=replace(usual.filters, features=features))

    def _likeness(self, telling: list[str], column: str) -> float:
        header = words(column.removeprefix(COLUMN))
        label = self._gist([word for word in header if word not in self._idle] or header)
        said = self._gist(telling)
        own = stems(label.split())
        shared = len(own & stems(said.split())) / max(len(own), 1)
        return float(self._gists.likeness([said], [label])[0, 0]) + _SHARED_WORD * shared

    def _gist(self, telling: Sequence[str]) -> str:
        return " ".join([word for word in telling if word not in self._gists.carriers] or telling)


def _are_local(entities: list[Entity], has_it: bool) -> bool:
    return has_it or all(each.kind in LOCAL_KINDS for each in entities)
