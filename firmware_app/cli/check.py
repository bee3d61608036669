"""`guidepost check`."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from firmware_app.cli.kiosk_access import open_answerer
from firmware_app.cli.output import JsonFlag, print_json, printable
from firmware_app.messages import ReplyKind, Samples
from firmware_app.settings.paths import Paths

if TYPE_CHECKING:
    from firmware_app.upkeep.checking import Miss, Report


def check(
    file: Annotated[Path, typer.Argument(metavar="CASES.jsonl", help="One case a line.")],
    spoken: Annotated[
        bool, typer.Option("--spoken", help="Speak each question in a synthetic voice.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Run question cases and print the misses and totals. Exits 1 on a miss.

    Example: guidepost check --spoken our-town.jsonl
    """
    from firmware_app.upkeep.cases import read_cases
    from firmware_app.upkeep.checking import run_cases

    cases = read_cases(file)
    answerer = open_answerer(Paths.resolve())
    utter: Callable[[str], str | Samples] = str
    if spoken:
        from firmware_app.speech.voice import Voice

        utter = Voice(answerer.paths).say
    report = run_cases(answerer.guide, cases, utter, answerer.situation(None).clock_trusted)
    if as_json:
        print_json(asdict(report))
    else:
        _print_report(report, spoken)
    if report.misses:
        raise typer.Exit(1)


def _print_report(report: "Report", spoken: bool) -> None:
    for miss in report.misses:
        print(*map(printable, _lines(miss, spoken)), sep="\n      ")
    for skill, score in sorted(report.skills.items()):
        if skill:
            passed = f"{score.passed:>4} of {score.cases:<4}"
            print(f"{printable(skill):<24}{passed} wrong: {score.wrong_answers}")
    print(
        f"{report.passed} of {report.cases} cases passed ({report.passed / report.cases:.1%}). "
        f"Of {report.turns} turns, wrong answers: {report.wrong_answers}, "
        f"other misses: {report.other_misses}."
    )


def _lines(miss: "Miss", spoken: bool) -> Iterator[str]:
    reply = miss.reply
    yield f"{'WRONG' if reply.kind is ReplyKind.ANSWER else 'MISS '} {miss.id}: {miss.say}"
    if spoken:
        yield f"heard: {reply.heard}"
    yield f"{reply.kind}: {' | '.join(filter(None, (reply.answer, reply.detail, *reply.choices)))}"
    yield f"expected: {'; '.join(miss.expected)}"
