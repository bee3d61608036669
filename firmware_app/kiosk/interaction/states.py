"""The kiosk's states. `since` is when each began, on the monotonic clock."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from firmware_app.kiosk.health.faults import Cause
from firmware_app.kiosk.interaction.utterance import Utterance
from firmware_app.kiosk.worker import Job, Outcome
from firmware_app.messages import GuidepostError

TAP_S = 0.3  # a shorter press is no question, whatever was being said nearby


class Until(Enum):
    """What ends a question."""

    RELEASE = auto()
    SILENCE = auto()
    TOLD = auto()  # the audio comes over the control socket, and so does its end


@dataclass(frozen=True)
class Idle:
    since: float


@dataclass(frozen=True)
class Showing:
    since: float
    outcome: Outcome
    waited_s: float = 0.0  # from the end of the question
    earlier: "Showing | None" = None  # the reply that this one was picked from
    page: int = 0
    picked: int | None = None  # the choice that taps have reached

    @property
    def takes_taps(self) -> bool:
        return bool(self.outcome.reply.choices or self.earlier) or len(self.outcome.pages) > 1

    @property
    def leads_on(self) -> bool:
        """Whether a tap has anywhere to go but back to the first page."""
        return bool(self.earlier) or self.outcome.pages.after(self.page, self.picked) != (0, None)

    def tapped(self, now: float) -> "Showing":
        """Each page and choice in turn. After the last comes the earlier reply, or the first."""
        page, picked = self.outcome.pages.after(self.page, self.picked)
        if self.earlier and (page, picked) == (0, None):
            return replace(self.earlier, since=now)
        return replace(self, since=now, page=page, picked=picked)


@dataclass(frozen=True)
class Thinking:
    since: float
    job: Job[Outcome]
    text: str = ""
    earlier: Showing | None = None


@dataclass(frozen=True)
class Listening:
    since: float
    utterance: Utterance
    interrupted: Thinking | Showing | None  # what a tap goes back to
    until: Until = Until.RELEASE

    def may_be_paging(self, now: float) -> bool:
        takes_taps = isinstance(self.interrupted, Showing) and self.interrupted.takes_taps
        return takes_taps and self.until is Until.RELEASE and now - self.since < TAP_S


@dataclass(frozen=True)
class Fault:
    since: float
    cause: Cause
    error: Exception | None = None

    @property
    def told(self) -> str:
        """Any other error's message might quote the visitor, so only its kind is given."""
        if self.error is None or isinstance(self.error, GuidepostError):
            return str(self.error or "")
        return f"A question failed with {type(self.error).__name__}."


State = Idle | Listening | Thinking | Showing | Fault
