"""`guidepost run`."""

import logging
import sys
from datetime import datetime
from typing import Annotated

import typer

from firmware_app.cli.options import AtOption
from firmware_app.cli.output import print_json
from firmware_app.cli.recordings import read_question, read_whole, recordings
from firmware_app.settings.paths import Paths

log = logging.getLogger(__name__)

PANEL_PORT = 8642
_LOG = "guidepost: %(message)s"


def run(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE]...", help="Recordings, for --replay.")
    ] = None,
    replay: Annotated[
        bool, typer.Option("--replay", help="Play each file as a visitor, print JSON, and exit.")
    ] = False,
    wake: Annotated[
        bool, typer.Option("--wake", help="Replay with the wake phrase instead of the button.")
    ] = False,
    panel: Annotated[
        bool | None,
        typer.Option(
            "--panel/--no-panel",
            help="Serve a web page with the screen, hold-to-talk and a text box.",
            show_default=False,
        ),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65_535, help="The panel's port.")] = PANEL_PORT,
    at: AtOption = None,
    _json: Annotated[bool, typer.Option("--json", hidden=True)] = False,  # --replay always is
) -> None:
    """Run the kiosk on its button, wake phrase, microphone and display.

    Example: guidepost run --panel

    Example: guidepost run --replay question.wav --at 2027-03-10T11:00
    """
    if replay != bool(files):
        raise typer.BadParameter("--replay and FILE go together")
    if replay and panel:
        raise typer.BadParameter("--panel does not go with --replay")
    if files:
        _replay(files, at, wake)
    else:
        from firmware_app.cli.serving import serve

        logging.basicConfig(level=logging.INFO, format=_LOG)
        serve(Paths.resolve(), at, panel, port)


def _replay(files: list[str], at: datetime | None, wake: bool) -> None:
    from firmware_app.hardware.display import SimulatedDisplay, open_display
    from firmware_app.kiosk.fallbacks import answerer_that_hears
    from firmware_app.kiosk.replay import Replay
    from firmware_app.settings.config import load_settings
    from firmware_app.speech.wake.phrase import Phrase
    from firmware_app.upkeep.sources import open_knowledge

    logging.basicConfig(level=logging.ERROR, format=_LOG)  # a fault ends a replay, and is told then
    paths = Paths.resolve()
    answerer, refusal = answerer_that_hears(paths, load_settings(paths), open_knowledge(paths))
    if refusal:
        log.error("%s", refusal)
    phrase = Phrase(answerer.settings.wake.phrase) if wake else None
    settings = answerer.settings.display
    named = settings.kind != "auto"
    display = open_display(settings, sys.stderr) if named else SimulatedDisplay(settings.size)
    with Replay(answerer, display, at, phrase) as kiosk:
        for _, samples in recordings(files, read_whole if wake else read_question, as_json=True):
            visit = kiosk.visit_by_voice(samples) if wake else kiosk.visit(samples)
            measured = {key: value for key, value in vars(visit).items() if key != "reply"}
            print_json(visit.reply.as_json() | measured)
