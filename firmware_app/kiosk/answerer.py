"""Questions that arrive whole, typed or recorded, with no button or screen."""

import logging
from dataclasses import replace
from datetime import date, datetime
from typing import TYPE_CHECKING

from firmware_app.guide.conversation import Conversation
from firmware_app.guide.guide import Guide
from firmware_app.guide.log import QuestionLog, went_unanswered
from firmware_app.hardware.clock import Clock
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import Context, Reply, Samples, Situation
from firmware_app.settings.config import Settings
from firmware_app.settings.paths import Paths

if TYPE_CHECKING:
    from firmware_app.screen.pages import Pages
    from firmware_app.screen.screens import Screens


class Answerer:
    """A guide, the clock and the conversation with one visitor at a time."""

    def __init__(self, paths: Paths, settings: Settings, knowledge: Knowledge) -> None:
        self.paths = paths
        self.settings = settings
        self.guide = Guide(paths, settings, knowledge)
        self.zone = self.guide.situation(None, False).site.timezone
        self.clock = Clock(settings.clock, paths.home)
        self.conversation = Conversation(settings.dialogue.timeout_s)
        self.log = QuestionLog(paths)

    def situation(self, at: datetime | None) -> Situation:
        """Every turn starts here, so a rebuilt site database is picked up first."""
        self.guide.refresh()
        time = self.clock.read()
        situation = self.guide.situation(at or time.now, True)
        return situation if at else replace(situation, clock_trusted=time.trusted)

    def ask(self, question: "str | Samples", at: datetime | None = None) -> Reply:
        before = self.conversation.context
        reply, context = self.guide.turn(question, before, self.situation(at))
        self.conversation.commit(context)
        if went_unanswered(before, context):
            self.log.note(reply.heard)
            self.write_log()
        return reply

    def write_log(self) -> None:
        try:
            self.log.write(self.today())
        except OSError as error:  # a full disk must not cost anyone the reply
            logging.getLogger(__name__).warning("The log cannot be written: %s", error)

    def today(self) -> date:
        return self.clock.read().now.astimezone(self.zone).date()

    def pages(
        self, screens: "Screens", reply: Reply, context: Context, back: bool = False
    ) -> "Pages":
        """`context` is the one that came with the reply."""
        from firmware_app.guide.sketching import sketch  # only a screen needs it

        site = self.settings.site
        place = sketch(reply, context, self.guide.knowledge, site.location, site.facing)
        return screens.reply(reply, place, back=back)
