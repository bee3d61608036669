"""`guidepost wake`."""

from typing import TYPE_CHECKING, Annotated

import typer

from firmware_app.cli.output import JsonFlag, print_json, warn
from firmware_app.cli.recordings import read_whole, recordings
from firmware_app.messages import GuidepostError
from firmware_app.settings.paths import Paths

if TYPE_CHECKING:
    from firmware_app.speech.wake.phrase import Phrase


def wake(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="WAV, FLAC, OGG or MP3.")],
    phrase: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Instead of the wake.phrase setting.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Print the seconds at which each recording would wake the kiosk.

    Example: guidepost wake --phrase "hello harbour" street.wav
    """
    from firmware_app.settings.config import load_settings
    from firmware_app.speech.wake.detector import WakeDetector

    paths = Paths.resolve()
    settings = load_settings(paths)
    text = settings.wake.phrase if phrase is None else phrase
    detector = WakeDetector(
        paths, checked_phrase(text), settings.speech.threads, settings.speech.model
    )
    for file, samples in recordings(files, read_whole, as_json):
        wakes = [round(seconds, 2) for seconds in detector.wakes_in(samples)]
        if as_json:
            print_json({"file": file, "wakes": wakes})
        else:
            print(f"{file}: {', '.join(f'{seconds} s' for seconds in wakes) or 'no wake'}")


def checked_phrase(text: str) -> "Phrase":
    """Refuses a phrase that cannot work, and warns of one that is not safe."""
    from firmware_app.speech.wake.phrase import Phrase

    try:
        phrase = Phrase(text)
    except GuidepostError as error:
        raise typer.BadParameter(str(error)) from None
    if phrase.warning:
        warn(phrase.warning)
    return phrase
