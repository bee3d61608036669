"""A question in, a reply out."""

import time
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from firmware_app.answering.answerer import answer
from firmware_app.dialogue.responder import Interpretation, Responder
from firmware_app.dialogue.wording import Wording
from firmware_app.guide.site import locate_site
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.terms import Terms
from firmware_app.messages import Context, Reading, Reply, ReplyKind, Samples, Situation
from firmware_app.settings.config import Settings
from firmware_app.settings.paths import ENGLISH_DIR, Paths
from firmware_app.understanding.understander import Understander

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
        self._understander = Understander(paths, self.knowledge, terms)
        self._responder = Responder(Wording(ENGLISH_DIR, terms), settings.site.fallback)

    @cached_property
    def recogniser(self) -> "Recogniser":
        from firmware_app.speech.recogniser import Recogniser  # typed questions never load it

        return Recogniser(self._paths, self._settings.speech, self.knowledge)

    def refresh(self) -> None:
        """Takes up a rebuilt database, for both answering and hearing."""
        if self.knowledge.stale:
            self.knowledge = Knowledge(self._paths.site_database, self._paths.world_database)
            self._understander.use(self.knowledge)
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
        typed = isinstance(question, str)
        if isinstance(question, str):
            if len(question) > LONGEST_QUESTION:
                heard = question[:LONGEST_QUESTION]
                return self._responder.refuse("too_long", heard, ReplyKind.UNKNOWN), context
            started = heard_at = time.perf_counter()
            readings = [Reading(question.strip())]
        else:
            recogniser, started = self.recogniser, time.perf_counter()
            hearing = recogniser.hear(question, context)
            readings = [
                *hearing.readings[:1],
                *(r for r in hearing.readings[1:] if r.probability >= _PLAUSIBLE),
            ]
            heard_at = time.perf_counter()
        interpretations = [
            Interpretation(
                reading,
                found.request,
                answer(found.request, self.knowledge, situation),
                found.confidence,
            )
            for reading in readings
            if (
                found := self._understander.understand(
                    reading.text, context, situation, typed=typed
                )
            )
        ]
        reply, context = self._responder.respond(interpretations, context, situation)
        seconds = {"hear": heard_at - started, "answer": time.perf_counter() - heard_at}
        return replace(reply, ms={stage: round(1000 * s) for stage, s in seconds.items()}), context

    def choose(self, index: int, context: Context, situation: Situation) -> tuple[Reply, Context]:
        """Takes one of the choices on offer, as a tap of the button does."""
        choice = context.choices[index]
        findings = answer(choice.request, self.knowledge, situation)
        taken = Interpretation(Reading(choice.label), choice.request, findings, 1.0)
        return self._responder.respond([taken], context, situation)
