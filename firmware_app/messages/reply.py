"""What the visitor is told, and what the kiosk remembers of it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum, auto

from firmware_app.messages.places import Entity
from firmware_app.messages.request import Request

_OCCASIONAL = ("urgent", "marked", "evidence", "suggestion")


class ReplyKind(StrEnum):
    ANSWER = auto()
    CLARIFY = auto()
    UNKNOWN = auto()
    SOCIAL = auto()
    UNHEARD = auto()


@dataclass(frozen=True)
class Evidence:
    """An answer read from prose, with the sentence that holds it."""

    answer: str
    sentence: str
    source: str
    confidence: float


@dataclass(frozen=True)
class Reply:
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
    urgent: bool = False  # an emergency
    marked: str = ""  # the words of `detail` that are the answer
    evidence: tuple[Evidence, ...] = ()  # the answer given, and then the runners-up
    suggestion: str = ""  # a further question that the data can answer

    def as_json(self) -> dict[str, object]:
        """The fields that only some replies use are left out of the rest."""
        fields = asdict(self).items()
        return {key: value for key, value in fields if value or key not in _OCCASIONAL}


@dataclass(frozen=True)
class Choice:
    """An option on offer, and what to answer if it is taken."""

    label: str
    request: Request
    entity: Entity | None = None
    otherwise: bool = False  # it is for when none of the others fits


@dataclass(frozen=True)
class Context:
    """One visitor's conversation so far."""

    request: Request | None = None  # the last one with `Act.ASK`, answered or not
    subjects: tuple[Entity, ...] = ()  # what that request was about
    results: tuple[Entity, ...] = ()  # the entities in its answer, in the order shown
    choices: tuple[Choice, ...] = ()
    reply: Reply | None = None
    steps: tuple["Context", ...] = ()  # as it was after each request, the latest last

    @property
    def narrowing(self) -> bool:
        """Whether the choices came with an answer, so that the visitor need not take any."""
        if not self.choices or not self.steps or not (reply := self.steps[-1].reply):
            return False
        return reply.kind is ReplyKind.ANSWER and self.steps[-1].choices == self.choices
