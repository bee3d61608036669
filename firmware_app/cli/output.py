"""What the commands print alike."""

import json
import re
import sys
from contextlib import suppress
from typing import Annotated

import typer

from firmware_app.messages import Reply

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON.")]
# JSON allows these in a string, but some readers would end the line at them.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def tell(line: str) -> None:
    """On standard error, which leaves standard output to the command's result."""
    with suppress(OSError):  # the work matters more than a terminal that has gone
        print(line, file=sys.stderr)


def warn(warning: str) -> None:
    tell(f"guidepost: warning: {warning}")


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=sys.stdout.encoding != "utf-8").translate(_LINE_BREAKS))


def print_reply(reply: Reply, as_json: bool) -> None:
    if as_json:
        print_json(reply.as_json())
        return
    choices = [f"{number}. {choice}" for number, choice in enumerate(reply.choices, 1)]
    source = f"({reply.source})" if reply.source else ""
    answer, detail = printable(reply.answer), printable(reply.detail)
    if marked := printable(reply.marked):
        detail = detail.replace(marked, typer.style(marked, bold=True, underline=True), 1)
    suggestion = reply.suggestion and f"Try asking: {reply.suggestion}"
    rest = map(printable, [*choices, source, suggestion])
    # Where the output is no terminal, `echo` leaves the styles out.
    typer.echo("\n".join(filter(None, [answer and typer.style(answer, bold=True), detail, *rest])))


def printable(text: str) -> str:
    """Words from a visitor or a file must not steer the operator's terminal."""
    return _CONTROLS.sub(" ", text)
