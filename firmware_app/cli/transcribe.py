"""`guidepost transcribe`."""

from pathlib import Path
from typing import Annotated

import typer

from firmware_app.cli.options import open_desk
from firmware_app.cli.output import JsonFlag, print_json
from firmware_app.messages import Context, GuidepostError, Reading


def transcribe(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="WAV, FLAC, OGG or MP3.")],
    plain: Annotated[
        bool, typer.Option("--plain", help="Leave out the knowledge base's names.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Print what is said in each recording.

    Example: guidepost transcribe --json question.wav
    """
    from firmware_app.speech.audio import read_audio

    recogniser = open_desk().guide.recogniser
    unreadable = []
    for file in files:
        try:
            samples = read_audio(file)
        except GuidepostError as error:
            unreadable.append(str(error))
            if as_json:
                print_json({"file": str(file), "error": str(error)})
            continue
        if plain:
            best = Reading(recogniser.transcribe(samples))
        else:
            best = next(iter(recogniser.hear(samples, Context()).readings), Reading(""))
        if as_json:
            print_json({"file": str(file), "text": best.text, "names": best.names})
        else:
            print(f"{file}: {best.text}" if len(files) > 1 else best.text)
    if unreadable:
        raise GuidepostError(" ".join(unreadable))
