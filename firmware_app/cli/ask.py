"""`guidepost ask`."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from firmware_app.cli.kiosk_access import open_answerer
from firmware_app.cli.options import AtOption
from firmware_app.cli.output import JsonFlag, print_reply, tell
from firmware_app.cli.recordings import read_question
from firmware_app.messages import Samples
from firmware_app.settings.paths import Paths


def ask(
    text: Annotated[list[str] | None, typer.Argument(help="The question.")] = None,
    audio: Annotated[
        str | None, typer.Option(metavar="FILE", help="A recording of the question.")
    ] = None,
    at: AtOption = None,
    screen: Annotated[
        Path | None, typer.Option(metavar="PNG", help="Also draw the reply's screen.")
    ] = None,
    batch: Annotated[
        bool, typer.Option("--batch", help="Answer JSON Lines from standard input.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Answer a typed or recorded question. With neither, prompt for questions.

    Example: guidepost ask --at 2027-03-10T11:00 "is the Ateneum open?"
    """
    if sum((bool(text), audio is not None, batch)) > 1:
        raise typer.BadParameter("give only one of TEXT, --audio and --batch")
    if batch and screen:
        raise typer.BadParameter("--screen does not go with --batch")
    answerer = open_answerer(Paths.resolve())
    if batch:
        from firmware_app.cli.batch import answer_lines

        answer_lines(answerer, sys.stdin.buffer, at)
        return
    for question in _questions(text, audio):
        reply = answerer.ask(question, at)
        if audio and reply.heard and not as_json:
            print(f"> {reply.heard}")
        print_reply(reply, as_json)
        if screen:
            from firmware_app.screen.screens import Screens

            settings = answerer.settings
            screens = Screens(settings.display.size, tap=settings.button.mode == "tap")
            pages = answerer.pages(screens, reply, answerer.conversation.context)
            pages.frame().image.save(screen, "PNG")


def _questions(text: list[str] | None, audio: str | None) -> "Iterator[str | Samples]":
    if text:
        yield _without_stray_bytes(" ".join(text))
    elif audio is not None:
        yield read_question(audio)
    else:
        piped = (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)
        lines = _prompted() if sys.stdin.isatty() and sys.stdout.isatty() else piped
        yield from filter(None, map(str.strip, lines))


def _prompted() -> Iterator[str]:
    import readline  # noqa: F401  (gives `input` its arrow keys and history)

    tell("Type a question. Ctrl-D ends.")
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            yield _without_stray_bytes(input("\n? "))
    print()


def _without_stray_bytes(text: str) -> str:
    return os.fsencode(text).decode(errors="replace")  # JSON cannot hold them
