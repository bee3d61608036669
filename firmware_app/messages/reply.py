"""What the visitor is told, and what the kiosk remembers of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from firmware_app.messages.places import Entity
from firmware_app.messages.request import Request


class ReplyKind(StrEnum):
    ANSWER = auto()
    CLARIFY = auto()
    UNKNOWN = auto()
    SOCIAL = auto()
    UNHEARD = auto()


@dataclass(frozen=True)
class Reply:
    """Field for field, the JSON that the commands print."""

    heard: str
    kind: ReplyKind
    answer: str
    detail: str = ""
    values: tuple[float, ...] = ()  # metres, square kilometres, persons or counts
    about: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    source: str = ""
    confidence: float = 1.0
    ms: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Choice:
    """An option on offer, and what to answer if it is taken."""

    label: str
    request: Request
    entity: Entity | None = None


@dataclass(frozen=True)
class Context:
    """One visitor's conversation so far."""

    request: Request | None = None  # the last one with `Act.ASK`, answered or not
    subjects: tuple[Entity, ...] = ()  # what that request was about
    results: tuple[Entity, ...] = ()  # the entities in its answer, in the order shown
    choices: tuple[Choice, ...] = ()
    reply: Reply | None = None
