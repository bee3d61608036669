"""Questions that arrive whole, typed or recorded, with no button or screen."""

from datetime import datetime

from firmware_app.guide.guide import Guide
from firmware_app.guide.log import LoggedConversation
from firmware_app.hardware.clock import clock_trusted
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import Reply, Samples, Situation
from firmware_app.settings.config import Settings
from firmware_app.settings.paths import Paths


class Desk:
    """A guide, the clock and the conversation with one visitor at a time."""

    def __init__(self, paths: Paths, settings: Settings, knowledge: Knowledge) -> None:
        self.paths = paths
        self.settings = settings
        self.guide = Guide(paths, settings, knowledge)
        self.conversation = LoggedConversation(paths, settings.dialogue.timeout_s)

    def situation(self, at: datetime | None) -> Situation:
        """Every turn starts here, so a rebuilt site database is picked up first."""
        self.guide.refresh()
        return self.guide.situation(at, clock_trusted(self.settings.clock, self.paths.home))

    def ask(self, question: "str | Samples", at: datetime | None = None) -> Reply:
        reply, context = self.guide.turn(question, self.conversation.context, self.situation(at))
        self.conversation.commit(context)
        return reply
