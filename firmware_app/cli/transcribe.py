"""`guidepost transcribe`."""

from typing import Annotated

import typer

from firmware_app.cli.kiosk_access import open_answerer
from firmware_app.cli.output import JsonFlag, print_json
from firmware_app.cli.recordings import read_question, recordings
from firmware_app.messages import Context, Reading
from firmware_app.settings.paths import Paths


def transcribe(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="WAV, FLAC, OGG or MP3.")],
    plain: Annotated[
        bool, typer.Option("--plain", help="Leave out the knowledge base's names.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Print what is said in each recording.

    Example: guidepost transcribe --json question.wav
    """
    recogniser = open_answerer(Paths.resolve()).guide.recogniser
    for file, samples in recordings(files, read_question, as_json):
        if plain:
            best = Reading(recogniser.transcribe(samples))
        else:
            best = next(iter(recogniser.hear(samples, Context()).readings), Reading(""))
        if as_json:
            print_json({"file": file, "text": best.text, "names": best.names})
        else:
            print(f"{file}: {best.text}" if len(files) > 1 else best.text)
