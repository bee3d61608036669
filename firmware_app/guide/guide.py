"""A question in, a reply out."""

import time
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from firmware_app.answering.prose.finder import ProseFinder
from firmware_app.dialogue.responder import Responder
from firmware_app.dialogue.wording import Wording
from firmware_app.guide.consulting import Consultation
from firmware_app.guide.site import locate_site
from firmware_app.guide.suggesting import Suggester
from firmware_app.knowledge.records import ARTICLE
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.terms import Terms
from firmware_app.messages import Context, Hearing, Reading, Reply, ReplyKind, Samples, Situation
from firmware_app.settings.config import Settings
from firmware_app.settings.paths import ENGLISH_DIR, Paths
from firmware_app.understanding.understander import Understander, Understood

if TYPE_CHECKING:
    from firmware_app.speech.recogniser import Recogniser

LONGEST_QUESTION = 500  # characters
_PLAUSIBLE = 0.03  # less likely readings are not worth answering


class Guide:
    def __init__(self, paths: Paths, settings: Settings, knowledge: Knowledge) -> None:
        self._paths, self._settings = paths, settings
        self.knowledge = knowledge
        self._site = locate_site(settings.site, self.knowledge)
        terms = Terms(ENGLISH_DIR)
        self.understander = Understander(paths, self.knowledge, terms)
        self.prose = ProseFinder(paths, settings.prose, self.understander.similarity)
        self._wording = Wording(ENGLISH_DIR, terms)
        self._responder = Responder(self._wording, settings.site.fallback)

    @cached_property
    def recogniser(self) -> "Recogniser":
        from firmware_app.speech.recogniser import Recogniser  # typed questions never load it

        return Recogniser(self._paths, self._settings.speech, self.knowledge, near=self._site.point)

    def warm_up(self) -> None:
        """Loads the reader now, if the site has prose, so that no visitor waits for it."""
        if self.prose.reader and self.knowledge.of_kind(ARTICLE):
            self.prose.reader.load()

    def refresh(self) -> None:
        """Takes up a rebuilt database, for both answering and hearing."""
        if self.knowledge.stale:
            self.knowledge = Knowledge(self._paths.site_database, self._paths.world_database)
            self.understander.use(self.knowledge)
            if "recogniser" in vars(self):
                self.recogniser.use(self.knowledge)

    def situation(self, at: datetime | None, clock_trusted: bool) -> Situation:
        """A time that is given is the site's local time, and is trusted."""
        zone = self._site.timezone
        if at is None:
            return Situation(datetime.now(zone), clock_trusted, self._site)
        return Situation(
            at.astimezone(zone) if at.tzinfo else at.replace(tzinfo=zone), True, self._site
        )

    def turn(
        self, question: "str | Samples", context: Context, situation: Situation
    ) -> tuple[Reply, Context]:
        """Changes nothing, so it may run ahead of time and be thrown away."""
        if isinstance(question, str):
            if len(question) > LONGEST_QUESTION:
                heard = question[:LONGEST_QUESTION]
                return self._responder.refuse("too_long", heard, ReplyKind.UNKNOWN), context
            hearing = Hearing((Reading(question.strip()),))
            return self.respond(hearing, context, situation, typed=True)
        recogniser, started = self.recogniser, time.perf_counter()
        hearing = recogniser.hear(question, context)
        return self.respond(hearing, context, situation, hear_ms=_ms_since(started))

    def respond(
        self,
        hearing: Hearing,
        context: Context,
        situation: Situation,
        *,
        typed: bool = False,
        hear_ms: int = 0,
    ) -> tuple[Reply, Context]:
        started = time.perf_counter()
        turn = self._answer(hearing, context, situation, self.prose, typed)
        reply, context = self._with_suggestion(*turn, situation)
        return replace(reply, ms={"hear": hear_ms, "answer": _ms_since(started)}), context

    def choose(self, index: int, context: Context, situation: Situation) -> tuple[Reply, Context]:
        """Takes one of the choices on offer, as a tap of the button does."""
        choice = context.choices[index]
        consultation = Consultation(self.knowledge, self.prose, context, situation)
        taken = consultation.interpret(Reading(choice.label), Understood(choice.request, 1.0))
        return self._with_suggestion(
            *self._responder.respond([taken], context, situation), situation
        )

    def examples(self, situation: Situation) -> list[str]:
        """Questions that this site's data answers, for the idle screen."""
        return self._suggester.examples(situation)

    def _answer(
        self,
        hearing: Hearing,
        context: Context,
        situation: Situation,
        prose: ProseFinder | None,
        typed: bool,
    ) -> tuple[Reply, Context]:
        """Answers each plausible reading, and leaves it to dialogue to weigh them."""
        consultation, interpretations = Consultation(self.knowledge, prose, context, situation), []
        for rank, reading in enumerate(hearing.readings):
            if rank and reading.probability < _PLAUSIBLE:
                break
            if found := self.understander.understand(reading.text, context, situation, typed=typed):
                interpretations.append(consultation.interpret(reading, found))
        return self._responder.respond(interpretations, context, situation)

    def _with_suggestion(
        self, reply: Reply, context: Context, situation: Situation
    ) -> tuple[Reply, Context]:
        suggestion = self._suggester.follow_up(reply, context, situation)
        return replace(reply, suggestion=suggestion), context

    @property
    def _suggester(self) -> Suggester:
        def ask(question: str, context: Context, situation: Situation) -> tuple[Reply, Context]:
            hearing = Hearing((Reading(question),))
            # Reading prose would be slow, and there are no typing errors to look for.
            return self._answer(hearing, context, situation, prose=None, typed=False)

        return Suggester(self._wording, self.knowledge, ask)


def _ms_since(started: float) -> int:
    return round(1000 * (time.perf_counter() - started))
