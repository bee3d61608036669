"""Runs question cases through the guide."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from firmware_app.guide.guide import Guide
from firmware_app.messages import Context, Reply, ReplyKind, Samples
from firmware_app.upkeep.cases import Case


@dataclass(frozen=True)
class Miss:
    """A failed turn."""

    id: str
    skill: str
    say: str
    expected: list[str]
    reply: Reply


@dataclass
class Score:
    cases: int = 0
    passed: int = 0
    turns: int = 0
    wrong_answers: int = 0  # failed turns that claimed to answer
    other_misses: int = 0  # such as a needless "I don't know"

    def add(self, case: Case, misses: list[Miss]) -> None:
        wrong = sum(miss.reply.kind is ReplyKind.ANSWER for miss in misses)
        self.cases += 1
        self.passed += not misses
        self.turns += len(case.turns)
        self.wrong_answers += wrong
        self.other_misses += len(misses) - wrong


@dataclass
class Report(Score):
    skills: dict[str, Score] = field(default_factory=dict)
    misses: list[Miss] = field(default_factory=list)


def run_cases(
    guide: Guide,
    cases: Iterable[Case],
    utter: Callable[[str], "str | Samples"],
    clock_trusted: bool,
) -> Report:
    """`utter` turns each turn's words into what the guide is given: themselves, or speech."""
    report = Report()
    for case in cases:
        context, misses = Context(), []
        for turn in case.turns:
            situation = guide.situation(case.at, clock_trusted)
            reply, context = guide.turn(utter(turn.say), context, situation)
            if expected := list(turn.failures(reply)):
                misses.append(Miss(case.id, case.skill, turn.say, expected, reply))
        report.add(case, misses)
        report.skills.setdefault(case.skill, Score()).add(case, misses)
        report.misses += misses
    return report
