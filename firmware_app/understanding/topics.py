"""Matches a question to what the operator has added: a column's header, or a question of theirs.

Nothing is fitted. Both sides are embedded with their names taken out, and the names must agree.
"""

import tomllib
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from firmware_app.knowledge.records import COLUMN
from firmware_app.knowledge.spelling import LOCAL_KINDS
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.text import words
from firmware_app.messages import (
    Act,
    Context,
    Entity,
    Feature,
    Filters,
    Operation,
    Request,
    Site,
    Target,
)
from firmware_app.settings.paths import ENGLISH_DIR
from firmware_app.understanding.embedding import Embedder, Vectors
from firmware_app.understanding.reader import Markup, Reader
from firmware_app.understanding.targets import named
from firmware_app.understanding.tokens import Token
from firmware_app.understanding.utterance import Mention, Sort

# Least similarities: where the question is otherwise not understood, and where it is.
_LIKE_A_HEADER, _LIKE_A_HEADER_BEYOND_DOUBT = 0.58, 0.8
_LIKE_A_QUESTION, _LIKE_A_QUESTION_BEYOND_DOUBT = 0.62, 0.8
_SHARED_WORD = 0.15  # what it adds to a header's similarity
_MOST_COMPARED = 80  # of the operator's questions: those with most words in common
_STEM = 5  # letters


@dataclass(frozen=True)
class _Asked:
    places: tuple[Target, ...]  # what it names, but for the kiosk's own town
    sentence: str  # with "it" for each of them
    telling: tuple[str, ...]  # its words, but for names and those that say nothing
    strangers: frozenset[str]  # words with a capital that name nothing known
    categories: frozenset[str]

    @property
    def ids(self) -> set[str]:
        return {entity.id for place in self.places for entity in place.entities}


class Topics:
    def __init__(
        self, knowledge: Knowledge, reader: Reader, embedder: Embedder, idle: Collection[str]
    ) -> None:
        self._knowledge, self._reader, self._embedder, self._idle = (
            knowledge,
            reader,
            embedder,
            idle,
        )
        self._vectors: dict[str, Vectors] = {}
        self._read: dict[str, _Asked] = {}

    def match(
        self, markup: Markup, usual: Request, explained: bool, context: Context, site: Site
    ) -> Request | None:
        """`usual` is how it is otherwise understood, and `explained` whether with every word."""
        if not (self._columns or self._answers) or usual.act not in (Act.ASK, Act.OTHER):
            return None
        asked = self._parse(markup, site)
        sure = usual.act is Act.ASK and explained and not any(t.unknown for t in usual.targets)
        last = context.request
        only_names = asked.places and not asked.telling and not asked.sentence.startswith("whe")
        if only_names and last and last.topic.startswith(COLUMN):  # "and at the Foo Museum?"
            return replace(last, targets=asked.places)
        meant = self._meant(asked, usual, context)
        sure &= (
            bool(asked.places) or not any(each.entities for each in usual.targets) or bool(meant)
        )
        return self._answer(asked, meant, sure, site) or self._column(asked, meant, usual, sure)

    @cached_property
    def _columns(self) -> list[str]:
        return self._knowledge.columns()

    @cached_property
    def _answers(self) -> list[tuple[str, str, set[str]]]:
        """Each one's id, question and the ids of the places that it is about."""
        return self._knowledge.own_questions()

    def _meant(self, asked: _Asked, usual: Request, context: Context) -> tuple[Target, ...]:
        """The places named, or else "it", unless the question is about something else."""
        if asked.places or asked.strangers:
            return asked.places
        if usual.targets and usual.targets[0].lookup:
            return usual.targets
        spoken_of = context.subjects or context.results
        one = spoken_of if len(spoken_of) == 1 and spoken_of[0].kind in LOCAL_KINDS else ()
        return tuple(Target(each.name, (each,)) for each in one)

    def _answer(
        self, asked: _Asked, meant: tuple[Target, ...], sure: bool, site: Site
    ) -> Request | None:
        ids = {entity.id for place in meant for entity in place.entities}
        stems = _stems(asked.telling)
        fitting = [each for each in self._answers if not each[2] or each[2] & ids]
        fitting.sort(key=lambda each: (not each[2], -len(stems & _stems(words(each[1])))))
        scored = []
        for key, question, about in fitting[:_MOST_COMPARED] if asked.telling else ():
            if question not in self._read:
                markup = self._reader.read(question, Context(), site, typed=False)
                self._read[question] = self._parse(markup, site)
            theirs = self._read[question]
            if _are_about_one_thing(asked, ids, theirs, about, question):
                whole = self._similarity(asked.sentence, theirs.sentence)
                gist = self._similarity(self._gist(asked.telling), self._gist(theirs.telling))
                scored.append(((whole + 2 * gist) / 3, bool(about), key))
        score, _, key = max(scored, default=(0.0, False, ""))
        least = _LIKE_A_QUESTION_BEYOND_DOUBT if sure else _LIKE_A_QUESTION
        return Request(topic=key) if score >= least else None

    def _column(
        self, asked: _Asked, meant: tuple[Target, ...], usual: Request, sure: bool
    ) -> Request | None:
        searching = usual.kind == "venue" and not asked.places and not usual.targets
        searching |= bool(asked.categories) and not asked.places and not meant
        telling = [
            word
            for word in asked.telling
            if not (searching and _stems([word]) & _stems(words(" ".join(asked.categories))))
        ]
        if not telling or not self._columns:
            return None
        score, column = max((self._likeness(telling, each), each) for each in self._columns)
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

    def _search(self, column: str, asked: _Asked, usual: Request) -> Request | None:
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
        own = _stems(label.split())
        return self._similarity(said, label) + _SHARED_WORD * len(own & _stems(said.split())) / max(
            len(own), 1
        )

    def _gist(self, telling: Sequence[str]) -> str:
        return " ".join([word for word in telling if word not in self._carriers] or telling)

    @cached_property
    def _carriers(self) -> set[str]:
        table = tomllib.loads((ENGLISH_DIR / "topics.toml").read_text(encoding="utf-8"))
        return set(table["carriers"].split())

    def _similarity(self, said: str, theirs: str) -> float:
        """Only the operator's side is kept, and the visitor's latest."""
        if theirs not in self._vectors:
            self._vectors[theirs] = self._embedder.embed([theirs])[0]
        return float(self._embedded(said) @ self._vectors[theirs])

    @cached_property
    def _embedded(self) -> Callable[[str], Vectors]:
        return lru_cache(maxsize=8)(lambda text: self._embedder.embed([text])[0])

    def _parse(self, markup: Markup, site: Site) -> _Asked:
        utterance = markup.plain
        places, sentence, telling, strangers, categories = [], [], [], set(), set()
        for _, item in utterance.items():
            if isinstance(item, Mention) and item.sort is Sort.NAME and item.links:
                if all(link.entity != site.city for link in item.links):
                    places.append(named(item, utterance, LOCAL_KINDS))
                sentence.append("it" if places else "town")
                continue
            tokens = [item] if isinstance(item, Token) else utterance.tokens[item.start : item.end]
            if isinstance(item, Mention) and item.sort in (Sort.CATEGORY, Sort.CATEGORIES):
                categories.add(item.terms[0].value)
            sentence += [token.word for token in tokens]
            said = [token for token in tokens if token.word not in self._idle]
            telling += [token.word for token in said]
            strangers |= {token.word for token in said if token.capital}
        return _Asked(
            tuple(places),
            " ".join(sentence),
            tuple(telling),
            frozenset(strangers),
            frozenset(categories),
        )


def _are_about_one_thing(
    asked: _Asked, ids: set[str], theirs: _Asked, about: set[str], question: str
) -> bool:
    """An answer about one place never serves for another, nor a general one for any."""
    if not asked.strangers <= set(words(question)):
        return False
    if about:
        return all(
            {each.id for each in place.entities} & (about | theirs.ids) for place in asked.places
        )
    if theirs.categories and asked.categories and theirs.categories.isdisjoint(asked.categories):
        return False
    local = [place for place in theirs.places if any(e.kind in LOCAL_KINDS for e in place.entities)]
    said = set(words(question))
    return all(ids & {each.id for each in place.entities} for place in local) and all(
        theirs.ids & {each.id for each in place.entities} or said >= set(words(place.said))
        for place in asked.places
    )


def _are_local(entities: list[Entity], has_it: bool) -> bool:
    return has_it or all(each.kind in LOCAL_KINDS for each in entities)


def _stems(said: Iterable[str]) -> set[str]:
    return {word.removesuffix("s")[:_STEM] for word in said}
