"""Which prose may answer: what is said of one place never serves for another."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain

from firmware_app.answering.inquiry import Inquiry
from firmware_app.answering.notices import caveats, is_offered
from firmware_app.knowledge.passages import Library, Paragraph, Passage
from firmware_app.knowledge.records import ARTICLE
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.prose_words import table
from firmware_app.language.sentences import stems
from firmware_app.messages import Entity, Situation
from firmware_app.messages.findings import Findings
from firmware_app.messages.prose import Excerpts, Query, Subject

_ROOT = 5  # letters, which "Kenya" shares with "Kenyan"


class Scope:
    """The prose as one question sees it."""

    def __init__(self, knowledge: Knowledge, situation: Situation) -> None:
        self.knowledge, self._situation = knowledge, situation
        self.libraries = knowledge.libraries
        self.topics_of = cache(self._topics_of)
        self._is_offered = cache(lambda owner: is_offered(knowledge, situation, owner))

    @cached_property
    def home(self) -> set[str]:
        """The kiosk's town and country."""
        site = self._situation.site
        return {each.id for each in (site.city, site.country) if each}

    def libraries_for(self, query: Query) -> Sequence[Library]:
        """The world's prose is on countries, and is searched only if one is named, or none is."""
        kinds = {entity.kind for each in query.subjects for entity in each.entities}
        is_worldly = not query.contests and (not query.subjects or "country" in kinds)
        return self.libraries if is_worldly else self.libraries[:1]

    def findings(self, found: Excerpts, passages: Sequence[Passage], query: Query) -> Findings:
        """With the credits, the place that it is about, and any notice on that place."""
        inquiry = Inquiry(self.knowledge, self._situation)
        for paragraph, _ in passages:
            inquiry.cite(paragraph.source, paragraph.date)
        topics = {each for p, _ in passages for each in self.topics_of(p.owner)}
        told_of = [e for each in query.subjects for e in each.entities if e.id in topics]
        plain = [each.entities[0] for each in query.subjects[-1:] if len(each.entities) == 1]
        inquiry.subjects += told_of[:1] or plain
        noted = caveats(self.knowledge, self._situation, (e.id for e in inquiry.subjects), None)
        return replace(inquiry.findings([found]), caveats=tuple(noted))

    def allows(self, paragraph: Paragraph, subjects: Sequence[Subject]) -> bool:
        owner, topics = paragraph.owner, self.topics_of(paragraph.owner)
        if not self._is_offered(owner):
            return False
        if owner.kind != ARTICLE and topics:  # a place's own prose is only for who asks about it
            if subjects and not any(topics & _ids(each) for each in subjects):
                return False
            if not subjects and not topics & self.home:
                return False
        return all(self._concerns(paragraph, each) for each in subjects)

    def _concerns(self, paragraph: Paragraph, subject: Subject) -> bool:
        topics, ids = self.topics_of(paragraph.owner), _ids(subject)
        title, text = stems(paragraph.owner.name), chain(stems(paragraph.heading), *paragraph.stems)
        if topics & ids or names(text, subject, title):
            return True
        # A local leaflet seldom says which town it is in.
        return bool(ids & self.home) and self._is_local(paragraph.owner)

    def _is_local(self, owner: Entity) -> bool:
        topics = self.topics_of(owner)
        if topics:
            return all(each in self.home or not each.startswith("world:") for each in topics)
        city, library = self._situation.site.city, self.libraries[0]
        said = (stem for each in library.about(owner.id) for stem in each.stems)
        return not owner.name or bool(city and names(said, Subject(city.name)))

    def _topics_of(self, owner: Entity) -> set[str]:
        """The ids of the places that a document, a FAQ or a description is about."""
        if owner.kind in (ARTICLE, "answer"):
            return {str(fact.value) for fact in self.knowledge.facts(owner.id, "about")}
        return {owner.id}


def names(text_stems: Iterable[str], subject: Subject, title: Sequence[str] = ()) -> bool:
    """By a word that is the name's own, or else by all of its words together.

    In a guide to Tallinn, "Tallinn Town Hall" must be found as "Town Hall".
    """
    text, titled = _roots(text_stems), set(_roots(title))
    for wording in (subject.said, *(each.name for each in subject.entities[:1])):
        name = _roots(stems(wording))
        if name and titled.issuperset(name):
            return True
        name = [root for root in name if root in _generic() or root not in titled]
        own = [root for root in name if root not in _generic()]
        together = (set(text[at : at + len(name) + 1]) for at in range(len(text)))
        if not set(own).isdisjoint(text) or (
            name and not own and any(each.issuperset(name) for each in together)
        ):
            return True
    return False


def _roots(each_stem: Iterable[str]) -> list[str]:
    return [stem[:_ROOT] for stem in each_stem if stem not in _stop_stems()]


@cache
def _stop_stems() -> frozenset[str]:
    return frozenset(stems(table("stop")))


@cache
def _generic() -> frozenset[str]:
    return frozenset(_roots(stems(table("names.generic"))))


def _ids(subject: Subject) -> set[str]:
    return {each.id for each in subject.entities}
