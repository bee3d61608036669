"""The kiosk's states. `since` is when each began, on the monotonic clock."""

from dataclasses import dataclass
from enum import StrEnum, auto

from firmware_app.kiosk.utterance import Utterance
from firmware_app.kiosk.worker import Job, Outcome

TAP_S = 0.3  # a shorter press is no question, whatever was being said nearby


class Cause(StrEnum):
    MICROPHONE = auto()
    BUTTON = auto()
    ANSWERING = auto()


@dataclass(frozen=True)
class Idle:
    since: float


@dataclass(frozen=True)
class Showing:
    since: float
    outcome: Outcome
    page: int = 0
    picked: int | None = None  # the choice that taps have reached

    @property
    def takes_taps(self) -> bool:
        return bool(self.outcome.reply.choices) or len(self.outcome.pages) > 1


@dataclass(frozen=True)
class Thinking:
    since: float
    job: Job[Outcome]
    text: str = ""


@dataclass(frozen=True)
class Listening:
    since: float
    utterance: Utterance
    interrupted: Thinking | Showing | None  # what a tap goes back to
    woken: bool = False  # by the phrase, so silence ends it instead of a release


@dataclass(frozen=True)
class Fault:
    since: float
    cause: Cause
    error: Exception | None = None


State = Idle | Listening | Thinking | Showing | Fault
