"""What the commands print alike."""

import json
import sys
from typing import Annotated

import typer

from firmware_app.messages import Reply

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON.")]
# JSON allows these in a string, but some readers would end the line at them.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=sys.stdout.encoding != "utf-8").translate(_LINE_BREAKS))


def print_reply(reply: Reply, as_json: bool) -> None:
    if as_json:
        print_json(reply.as_json())
        return
    choices = [f"{number}. {choice}" for number, choice in enumerate(reply.choices, 1)]
    source = f"({reply.source})" if reply.source else ""
    print("\n".join(filter(None, [reply.answer, reply.detail, *choices, source])))
