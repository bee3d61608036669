"""What the doctor finds of one part."""

from dataclasses import dataclass, field
from enum import StrEnum, auto


class Part(StrEnum):
    SETTINGS = auto()
    FILES = auto()
    DISK = auto()
    CLOCK = auto()
    POWER = auto()
    SERVICE = auto()
    MICROPHONE = auto()
    BUTTON = auto()
    LIGHT = auto()
    DISPLAY = auto()
    SPEAKER = auto()
    QUESTION = auto()


class Result(StrEnum):
    OK = auto()
    ABSENT = auto()  # and the kiosk does without it
    WARNING = auto()
    FAILED = auto()


@dataclass(frozen=True)
class Verdict:
    result: Result
    found: str
    remedy: str = ""
    figures: dict[str, object] = field(default_factory=dict)
