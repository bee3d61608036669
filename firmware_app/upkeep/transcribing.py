"""A recorded guide to its transcript, which is kept in its place and so is made only once."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from firmware_app.importers.formats import TRANSCRIPT
from firmware_app.knowledge.progress import tracked
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import SAMPLE_RATE, Context, GuidepostError, Samples
from firmware_app.settings.config import load_settings
from firmware_app.settings.paths import Paths
from firmware_app.speech.activity import VoiceActivity
from firmware_app.speech.audio import read_audio
from firmware_app.speech.recogniser import Recogniser

_STEP = SAMPLE_RATE // 20
_LONGEST_PIECE, _SHORTEST_PIECE = 12 * 20, 2 * 20  # steps
_PARAGRAPH_PAUSE_S = 1.2
_LONGEST_PARAGRAPH = 600  # characters, after which it ends with the sentence
_SOUND_EFFECT = re.compile(r"\[.*?\]|\(.*?\)|\*.*?\*|♪")
_WORTH_A_BAR = 5000  # a piece is as slow to hear as so many rows are to store


class Transcriber:
    def __init__(self, paths: Paths, knowledge: Knowledge) -> None:
        """It listens for this knowledge's names."""
        settings = load_settings(paths)
        self._recogniser = Recogniser(paths, settings.speech, knowledge, settings.site.location)
        self._activity = VoiceActivity(paths)

    def transcript_of(self, file: Path, folder: Path) -> Path:
        """A paragraph to a line."""
        paragraphs = [""]
        pieces = list(self.pieces(read_audio(file)))
        for samples, pause_s in tracked(pieces, f"Transcribing {file.name}", _WORTH_A_BAR):
            for reading in self._recogniser.hear(samples, Context()).readings[:1]:
                paragraphs[-1] += f" {_SOUND_EFFECT.sub('', reading.text)}"
            is_full = len(paragraphs[-1]) > _LONGEST_PARAGRAPH and paragraphs[-1][-1] in ".!?"
            if is_full or pause_s >= _PARAGRAPH_PAUSE_S:
                paragraphs.append("")
        lines = [" ".join(each.split()) for each in paragraphs if any(map(str.isalnum, each))]
        if not lines:
            raise GuidepostError(f"No speech can be made out in {file}.")
        transcript = folder / f"{file.name}{TRANSCRIPT.endings[0]}"
        transcript.write_text("\n".join(lines) + "\n", encoding="utf-8")
        return transcript

    def pieces(self, samples: Samples) -> Iterator[tuple[Samples, float]]:
        """Cut at the longest pauses, each with the seconds of the pause that it ends in."""
        silences = self._silences(samples)
        start = 0
        while len(silences) - start > _LONGEST_PIECE:
            first = start + _SHORTEST_PIECE
            end = first + int(silences[first : start + _LONGEST_PIECE].argmax())
            pause_s = float(silences[end])
            cut = max(first, end - round(pause_s * SAMPLE_RATE / _STEP / 2))
            yield samples[start * _STEP : cut * _STEP], pause_s
            silences[cut : end + 1] = 0
            start = cut
        yield samples[start * _STEP :], 0.0

    def _silences(self, samples: Samples) -> NDArray[np.float64]:
        """How long nobody has spoken at each step. Where all is speech, the quietest is highest."""
        self._activity.reset()
        gain = 0.5 / max(float(samples.max(initial=0)), 0.01)
        found = []
        for start in range(0, len(samples), _STEP):
            step = samples[start : start + _STEP] * gain
            self._activity.feed(step)
            found.append(self._activity.silence_s - float(step.std()) / 100)
        return np.array(found)
