"""Reading the audio files named on a command line."""

from collections.abc import Callable, Iterator
from pathlib import Path

from firmware_app.cli.output import print_json, warn
from firmware_app.messages import SAMPLE_RATE, GuidepostError, Samples


def read_whole(file: str) -> "Samples":
    from firmware_app.speech.audio import read_audio

    return read_audio(Path(file))


def read_question(file: str) -> "Samples":
    """Warns if some of it will not be heard."""
    from firmware_app.speech.audio import LONGEST_QUESTION_S

    samples = read_whole(file)
    if len(samples) > LONGEST_QUESTION_S * SAMPLE_RATE:
        warn(f"only the first {LONGEST_QUESTION_S} s of {file} are heard.")
    return samples


def recordings(
    files: list[str], read: "Callable[[str], Samples]", as_json: bool
) -> "Iterator[tuple[str, Samples]]":
    """An unreadable file keeps its JSON line, and fails the command once the rest are done.

    Names stay as they were typed, so that a caller can match each line to its file.
    """
    unreadable = []
    for file in files:
        try:
            yield file, read(file)
        except GuidepostError as error:
            unreadable.append(str(error))
            if as_json:
                print_json({"file": file, "error": str(error)})
    if unreadable:
        raise GuidepostError(" ".join(unreadable))
