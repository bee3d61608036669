"""`guidepost demo`."""

import sys
from dataclasses import replace
from pathlib import Path

from firmware_app.cli.kiosk_access import open_answerer
from firmware_app.settings.paths import Paths

_PAUSE_S = 0.4  # before letting go, as people do
_READING_S = 1.2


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

    print("These are the kiosk's screens, as words. Its button and microphone are simulated.")
    # A new home, so that the questions fit whatever the operator has done to theirs.
    with tempfile.TemporaryDirectory() as home:
        answerer = open_answerer(replace(Paths.resolve(), home=Path(home)))
        voice = Voice(answerer.paths)
        with Replay(answerer, Terminal(answerer.settings.display.size, sys.stdout)) as kiosk:
            for question in wording()["demo"]["questions"]:
                kiosk.pass_time(_READING_S)
                print(f"\nA synthetic voice asks: {question}")
                pause = (0, int(_PAUSE_S * SAMPLE_RATE))
                visit = kiosk.visit(np.pad(voice.say(question), pause))
                print(f"On the screen {visit.latency_ms:.0f} ms after the button was released.")
    print("\nNow put your own questions, with the command `ask` or `run --panel`.")
