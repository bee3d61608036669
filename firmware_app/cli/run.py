"""`guidepost run` and `guidepost demo`."""

import logging
import signal
import sys
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from firmware_app.cli.options import AtOption, open_desk
from firmware_app.cli.output import print_json
from firmware_app.cli.recordings import read_question, read_whole, recordings
from firmware_app.messages import GuidepostError
from firmware_app.settings.paths import Paths

if TYPE_CHECKING:
    from firmware_app.kiosk.desk import Desk
    from firmware_app.speech.wake.phrase import Phrase

log = logging.getLogger(__name__)

_LOG = "guidepost: %(message)s"
_DEMO_PAUSE_S = 0.4  # before letting go, as people do
_DEMO_READING_S = 1.2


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
    at: AtOption = None,
    _json: Annotated[bool, typer.Option("--json", hidden=True)] = False,  # --replay always is
) -> None:
    """Run the kiosk on its button, wake phrase, microphone and display.

    Example: guidepost run --replay question.wav --at 2027-03-10T11:00
    """
    if replay != bool(files):
        raise typer.BadParameter("--replay and FILE go together")
    if files:
        _replay(files, at, wake)
    else:
        _serve(at)


def demo() -> None:
    """Speak a few questions into the kiosk and show its screens. Needs no hardware.

    Example: guidepost demo
    """
    import tempfile

    import numpy as np

    from firmware_app.hardware.display import Terminal
    from firmware_app.kiosk.replay import Replay
    from firmware_app.messages import SAMPLE_RATE
    from firmware_app.screen.canvas import wording
    from firmware_app.speech.voice import Voice

    # A new home, so that the questions fit whatever the operator has done to theirs.
    with tempfile.TemporaryDirectory() as home:
        desk = open_desk(replace(Paths.resolve(), home=Path(home)))
        voice = Voice(desk.paths)
        with Replay(desk, Terminal(desk.settings.display.size, sys.stdout)) as kiosk:
            for question in wording()["demo"]["questions"]:
                kiosk.wait(_DEMO_READING_S)
                print(f"\nA synthetic voice asks: {question}")
                pause = (0, int(_DEMO_PAUSE_S * SAMPLE_RATE))
                visit = kiosk.visit(np.pad(voice.say(question), pause))
                print(f"On the screen {visit.latency_ms:.0f} ms after the button was released.")


def _serve(at: datetime | None) -> None:
    from firmware_app.hardware.button import open_button
    from firmware_app.hardware.display import open_display
    from firmware_app.hardware.microphone import PortAudioMicrophone
    from firmware_app.kiosk.loop import Kiosk

    logging.basicConfig(level=logging.INFO, format=_LOG)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    desk = _open_desk_that_hears()
    display = open_display(desk.settings.display, sys.stdout)
    button = open_button(desk.settings.button.pin)
    microphone = PortAudioMicrophone(desk.settings.microphone.name)
    with Kiosk(desk, button, microphone, display, at, _wake_phrase(desk)) as kiosk:
        kiosk.run()


def _replay(files: list[str], at: datetime | None, wake: bool) -> None:
    from firmware_app.hardware.display import SimulatedDisplay, open_display
    from firmware_app.kiosk.replay import Replay
    from firmware_app.speech.wake.phrase import Phrase

    logging.basicConfig(level=logging.ERROR, format=_LOG)  # a fault ends a replay, and is told then
    desk = _open_desk_that_hears()
    phrase = Phrase(desk.settings.wake.phrase) if wake else None
    settings = desk.settings.display
    named = settings.kind != "auto"
    display = open_display(settings, sys.stderr) if named else SimulatedDisplay(settings.size)
    with Replay(desk, display, at, phrase) as kiosk:
        for _, samples in recordings(files, read_whole if wake else read_question, as_json=True):
            visit = kiosk.visit_by_voice(samples) if wake else kiosk.visit(samples)
            timing = {"partials": visit.partials, "latency_ms": visit.latency_ms}
            print_json(visit.reply.as_json() | timing)


def _open_desk_that_hears() -> "Desk":
    """An operator's speech model that cannot be used gives way to the default."""
    from firmware_app.kiosk.desk import Desk
    from firmware_app.settings.config import SpeechSettings
    from firmware_app.settings.values import WHISPER_SIZES

    desk = open_desk(Paths.resolve())
    speech = desk.settings.speech
    if speech.model not in WHISPER_SIZES:
        try:
            _ = desk.guide.recogniser
        except GuidepostError as error:
            log.error("%s Until then, the default model is used.", error)
            settings = replace(desk.settings, speech=SpeechSettings(threads=speech.threads))
            return Desk(desk.paths, settings, desk.guide.knowledge)
    return desk


def _wake_phrase(desk: "Desk") -> "Phrase | None":
    """Without one that can be said, the button still works."""
    from firmware_app.speech.wake.phrase import Phrase

    try:
        phrase = Phrase(text) if (text := desk.settings.wake.phrase) else None
    except GuidepostError as error:
        log.error("%s Until then, only the button works.", error)
        return None
    if phrase and phrase.warning:
        log.warning("%s", phrase.warning)
    return phrase
