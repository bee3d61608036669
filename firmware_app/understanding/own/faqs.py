"""Finds the operator's answer to a question. One about a place never serves for another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from firmware_app.knowledge.answers import Answer, answers_about, general_answers
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.text import words
from firmware_app.messages import Act, Choice, Context, Entity, Request, Site, Target
from firmware_app.understanding.own.asked import Asked, read_asked
from firmware_app.understanding.own.gists import Gist, Gists, stems
from firmware_app.understanding.own.paraphrases import Entry, Signs, likeliest
from firmware_app.understanding.reader import Reader

# Least probabilities: where the question is otherwise not understood, and where it is.
_OF_THE_PLACE, _OF_THE_PLACE_BEYOND_DOUBT = 0.5, 0.6
_GENERAL, _GENERAL_BEYOND_DOUBT = 0.6, 0.72
_WORTH_OFFERING = 0.2
_MOST_REMEMBERED = 256
_FOR_THE_PLACE = 0.3  # its own answer wins over a general one,
_FOR_THE_OPERATOR = 0.1  # and that over the default town's


@dataclass(frozen=True)
class Occasion:
    """A question, how it is otherwise understood, and what came before it."""

    asked: Asked
    usual: Request
    sure: bool  # every word of it is understood in that way
    context: Context
    site: Site


class Faqs:
    def __init__(self, knowledge: Knowledge, reader: Reader, gists: Gists) -> None:
        self._knowledge, self._reader, self._gists = knowledge, reader, gists
        self._read = lru_cache(_MOST_REMEMBERED)(self._read_afresh)

    def match(self, occasion: Occasion) -> Request | Choice | None:
        """The answer to give or, failing that, one to offer."""
        found = [
            (signs.probability(self._gists), entry.answer)
            for signs, entry in self.candidates(occasion)
        ]
        found.sort(key=lambda each: -each[0] - _preference(each[1]))
        for probability, answer in found:
            if probability >= _least(answer, occasion):
                return Request(topic=answer.id)
        offers = (answer for probability, answer in found if probability >= _WORTH_OFFERING)
        return next((Choice(each.question, Request(topic=each.id)) for each in offers), None)

    def candidates(self, occasion: Occasion) -> list[tuple[Signs, Entry]]:
        """An answer comes once for each way to take the question that it may fit."""
        places = _places_meant(occasion)
        entries = [*self._own_entries(places), *self._general_entries(occasion)]
        entries = [each for each in entries if _has_every_name(each, occasion.asked)]
        return [
            (signs, entry)
            for clause in (self._clauses(occasion, places, entries) if entries else ())
            for signs, entry in likeliest(self._gists, clause, entries, literal=occasion.sure)
            if self._is_about_the_same(entry, clause, places, occasion)
        ]

    def _own_entries(self, places: Sequence[Entity]) -> Iterator[Entry]:
        """Where the words leave a choice of places, only what holds for them all."""
        names = {each.id: each.name for each in places}
        answers = answers_about(self._knowledge.databases[0], names)
        for answer in {each.id: each for each in answers}.values():
            if {names[e.about] for e in answers if e.id == answer.id} == set(names.values()):
                yield self._entry(answer, names[answer.about])

    def _general_entries(self, occasion: Occasion) -> Iterator[Entry]:
        asked, city = occasion.asked, occasion.site.city
        name = " ".join(place.said for place in asked.places)
        if occasion.sure and occasion.usual.kind == "venue":
            city = None  # only the operator's own word displaces a plain search
        towns, naming = {"", *asked.ids, city.id if city else ""}, set(words(name))
        for entry in self._general:
            if entry.answer.town in towns:
                names_it = not naming.isdisjoint(entry.question.telling)
                yield self._entry(entry.answer, name) if names_it else entry

    @cached_property
    def _general(self) -> list[Entry]:
        return [self._entry(each, "") for each in general_answers(self._knowledge.databases[0])]

    def _entry(self, answer: Answer, name: str) -> Entry:
        question, told = (
            self._gists.of(self._gists.with_it(words(text), words(name)) if name else words(text))
            for text in (answer.question, f"{answer.heading} {answer.text}")
        )
        return Entry(answer, question, told)

    def _clauses(
        self, occasion: Occasion, places: Sequence[Entity], entries: Sequence[Entry]
    ) -> Iterator[Gist]:
        """Each way to take the question."""
        asked, gists = occasion.asked, self._gists
        said = asked.sentence.split()
        plain = gists.with_it(said, words(" ".join(each.name for each in places[:1])))
        expected = {word for e in entries if e.answer.about for word in e.question.telling}
        readings = [plain, said]
        readings += [gists.mended(plain, expected, self._reader.real_words)] if expected else []
        readings += [] if occasion.sure else [asked.verbatim.split()]  # "the aurora" is no town
        is_social = occasion.usual.act not in (Act.ASK, Act.OTHER)  # "I'm lost" asks nothing
        seen = set()
        for reading in readings:
            clauses = gists.clauses(reading)
            for clause in reversed(clauses[is_social:]):
                if clause.telling and (clause.telling, clause.wants) not in seen:
                    seen.add((clause.telling, clause.wants))
                    yield clause
        if asked.places and self._gists.only_moves_on(asked.sentence):
            yield from self._asked_last(occasion.context)

    def _asked_last(self, context: Context) -> Iterator[Gist]:
        name = words(" ".join(each.name for each in context.subjects))
        for fact in (
            self._knowledge.facts(context.request.topic, "question") if context.request else ()
        ):
            yield self._gists.of(self._gists.with_it(words(str(fact.value)), name))

    def _is_about_the_same(
        self, entry: Entry, clause: Gist, places: Sequence[Entity], occasion: Occasion
    ) -> bool:
        """Whether they are about the same place, or both about none."""
        asked, answer, gists = occasion.asked, entry.answer, self._gists
        elsewhere = gists.whereabouts(clause) - set(entry.question.telling) - gists.places
        named = (words(each.name) for each in places)
        if not asked.strangers | elsewhere <= entry.written.union(*named):
            return False
        theirs = self._read(answer.question, occasion.site)
        known = theirs.ids | {answer.about, answer.town}
        if answer.about:
            is_of_the_place = not asked.places and gists.points_back(clause)
            return is_of_the_place or not gists.is_a_search(clause)
        meant = {each.id for each in places}
        is_aside = places and not asked.places and meant.isdisjoint(known)
        if is_aside and not self._changes_the_subject(entry, clause, occasion.site):
            return False
        return all(_is_named(place, meant, set(asked.verbatim.split())) for place in theirs.places)

    def _changes_the_subject(self, entry: Entry, clause: Gist, site: Site) -> bool:
        """ "Are dogs allowed?" goes on about the cafe, and is not about trains or some castle."""
        heading = self._read(entry.answer.heading, site)
        if self._gists.points_back(clause) or heading.categories - set(clause.telling):
            return False
        shared = entry.asked_stems & stems(clause.telling)
        is_whole = shared == entry.asked_stems and entry.question.wants <= clause.wants
        return is_whole or len(shared) > 1

    def _read_afresh(self, text: str, site: Site) -> Asked:
        markup = self._reader.read(text, Context(), site, typed=False)
        return read_asked(markup, site, self._knowledge, ())


def _has_every_name(entry: Entry, asked: Asked) -> bool:
    """As the visitor said it, or as the place is known."""
    ids = {entry.answer.about, entry.answer.town}
    return all(
        _is_named(place, ids, entry.written)
        or any(entry.written >= set(words(each.name)) for each in place.entities if each.name)
        for place in asked.places
    )


def _is_named(place: Target, ids: set[str], said: set[str]) -> bool:
    return any(each.id in ids for each in place.entities) or said >= set(words(place.said))


def _places_meant(occasion: Occasion) -> Sequence[Entity]:
    """Those named or, unless the question is about something else, the one last spoken of."""
    asked, context = occasion.asked, occasion.context
    if asked.places or asked.strangers:
        named = [entity for place in asked.places for entity in place.entities]
        return [each for each in named if each in context.subjects] or named
    picked = [e for each in occasion.usual.targets for e in each.entities if e in context.results]
    return picked or context.subjects or context.results


def _preference(answer: Answer) -> float:
    return _FOR_THE_PLACE * bool(answer.about) + _FOR_THE_OPERATOR * (not answer.town)


def _least(answer: Answer, occasion: Occasion) -> float:
    if answer.about:
        return _OF_THE_PLACE_BEYOND_DOUBT if occasion.sure else _OF_THE_PLACE
    return _GENERAL_BEYOND_DOUBT if occasion.sure else _GENERAL
