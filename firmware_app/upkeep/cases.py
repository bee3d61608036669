"""Question cases, and how a reply is graded against one."""

import re
from collections.abc import Iterator
from pathlib import Path

from anyascii import anyascii
from pydantic import BaseModel, Field

from firmware_app.messages import GuidepostError, Reply, ReplyKind
from firmware_app.upkeep.json_lines import LocalTime, parse_line


class Turn(BaseModel):
    say: str
    kind: ReplyKind | list[ReplyKind] | None = None
    any: list[str] | None = None
    all: list[list[str]] = []
    none: list[str] = []
    number: tuple[float, float] | None = None
    verdict: str | None = None
    digits: str | None = None

    def failures(self, reply: Reply) -> Iterator[str]:
        """What was expected, for each check that `reply` fails."""
        shown = " ".join((reply.answer, reply.detail, *reply.choices))

        def appearing(strings: list[str]) -> list[str]:
            return [string for string in strings if _padded(string) in _padded(shown)]

        kinds = [self.kind] if isinstance(self.kind, ReplyKind) else self.kind
        if kinds and reply.kind not in kinds:
            yield f"kind {' or '.join(kinds)}"
        for strings in filter(None, [self.any, *self.all]):
            if not appearing(strings):
                yield " or ".join(map(repr, strings))
        for string in appearing(self.none):
            yield f"no {string!r}"
        if self.number and not any(self.number[0] <= v <= self.number[1] for v in reply.values):
            yield f"a value from {self.number[0]:.10g} to {self.number[1]:.10g}"
        if self.verdict and not _padded(reply.answer).startswith(_padded(self.verdict)):
            yield f"the verdict {self.verdict!r}"
        if self.digits and _digits(self.digits) not in _digits(shown):
            yield f"the digits {self.digits}"


class Case(BaseModel):
    """One visitor."""

    id: str = ""
    skill: str = ""
    at: LocalTime | None = None
    turns: list[Turn] = Field(min_length=1)


def read_cases(path: Path) -> list[Case]:
    cases = []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        if line.strip():
            try:
                case = parse_line(Case, line)
            except GuidepostError as error:
                raise GuidepostError(f"{path}, line {number}: {error}") from None
            case.id = case.id or f"line {number}"
            cases.append(case)
    if not cases:
        raise GuidepostError(f"{path} holds no cases.")
    return cases


def _padded(text: str) -> str:
    """Words between single spaces, so that a substring is a run of whole words.

    Not `language.text.words`: a grader must not share the quirks of what it grades.
    """
    return f" {' '.join(re.findall('[a-z0-9]+', anyascii(text).lower()))} "


def _digits(text: str) -> str:
    return re.sub("[^0-9]", "", text)
