"""One finding in words, and what those words need to know."""

from dataclasses import dataclass
from datetime import date

from firmware_app.dialogue.wording import Wording, capitalised
from firmware_app.messages import Choice, Entity, Evidence, ReplyKind, Request, Situation
from firmware_app.messages.findings import Findings

HEADLINE_LENGTH = 70  # characters; anything longer is told as detail


@dataclass(frozen=True)
class Telling:
    headline: str
    detail: str = ""
    values: tuple[float, ...] = ()
    results: tuple[Entity, ...] = ()
    kind: ReplyKind = ReplyKind.ANSWER
    choices: tuple[Choice, ...] = ()
    verdict: bool | None = None  # of a yes/no question
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True)
class Scene:
    words: Wording
    request: Request
    findings: Findings
    situation: Situation

    @property
    def today(self) -> date | None:
        return self.situation.now.date() if self.situation.clock_trusted else None

    def name(self, entity: Entity) -> str:
        """As a heading. A place with no name goes by what it is."""
        return entity.name or capitalised(self.category(entity))

    def the(self, entity: Entity) -> str:
        """As it stands in a sentence."""
        if entity.name:
            return self.words.the(entity)
        return self.words.say("definite.name", name=self.category(entity))

    def in_full(self, entity: Entity) -> str:
        """With its country, so that a visitor who meant a namesake can tell."""
        homeland = self.findings.homelands.get(entity.id)
        if homeland:
            return self.words.say("places.entry", name=entity.name, notes=homeland)
        return self.the(entity)

    def category(self, entity: Entity) -> str:
        return self.words.terms.word(
            "category", self.findings.categories.get(entity.id, entity.kind)
        )

    def something_else(self, request: Request) -> Choice:
        """The last choice when narrowing down: `request` brings other topics."""
        return Choice(self.words.say("narrowing.otherwise"), request, otherwise=True)

    def yes_or_no(self, holds: bool, reason: str = "") -> str:
        word = self.words.say("verdicts.yes" if holds else "verdicts.no")
        return (
            self.words.say("verdicts.with_reason", verdict=word, reason=reason) if reason else word
        )


def shortened(headline: str) -> str:
    if len(headline) <= HEADLINE_LENGTH:
        return headline
    return headline[:HEADLINE_LENGTH].rpartition(" ")[0].rstrip(",;:") + "…"
