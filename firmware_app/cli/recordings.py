"""Reading the audio files named on a command line."""

from collections.abc import Iterator
from pathlib import Path

from firmware_app.cli.output import print_json
from firmware_app.messages import GuidepostError, Samples


def recordings(files: list[Path], as_json: bool) -> "Iterator[tuple[Path, Samples]]":
    """An unreadable file keeps its JSON line, and fails the command once the rest are done."""
    from firmware_app.speech.audio import read_audio

    unreadable = []
    for file in files:
        try:
            yield file, read_audio(file)
        except GuidepostError as error:
            unreadable.append(str(error))
            if as_json:
                print_json({"file": str(file), "error": str(error)})
    if unreadable:
        raise GuidepostError(" ".join(unreadable))
