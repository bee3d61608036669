"""Audio to the readings of a question."""

from dataclasses import replace

import numpy as np

from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import SAMPLE_RATE, Context, Hearing, Point, Samples
from firmware_app.settings.config import SpeechSettings
from firmware_app.settings.paths import Paths
from firmware_app.speech.activity import VoiceActivity
from firmware_app.speech.audio import LONGEST_QUESTION_S
from firmware_app.speech.echoes import without_echoes
from firmware_app.speech.engine import Decoding
from firmware_app.speech.engines import open_engine
from firmware_app.speech.live import LiveText
from firmware_app.speech.names.lexicon import Lexicon
from firmware_app.speech.names.open_vocabulary import OpenVocabulary


class Recogniser:
    """For one thread at a time. Audio past `LONGEST_QUESTION_S` is not heard."""

    def __init__(
        self,
        paths: Paths,
        settings: SpeechSettings,
        knowledge: Knowledge,
        near: Point | None = None,
    ) -> None:
        """Names of places `near` the kiosk are favoured."""
        self._near = near
        self._vocabulary = OpenVocabulary.load(paths.built / "speech", knowledge, near)
        self._engine = open_engine(paths, settings, lambda: self._vocabulary.lexicon.likeliest)
        self._gate = VoiceActivity(paths)
        self._live_activity = VoiceActivity(paths)

    def use(self, knowledge: Knowledge) -> None:
        """Listens for this knowledge's names from now on."""
        self._vocabulary = replace(self._vocabulary, lexicon=Lexicon(knowledge, self._near))

    def hear(self, samples: Samples, context: Context) -> Hearing:
        """Has no readings for silence, noise or babble."""
        return self._vocabulary.read(self._decode(samples), context)

    def transcribe(self, samples: Samples) -> str:
        """The engine's own words, without the open vocabulary."""
        hypotheses = self._decode(samples).hypotheses
        return hypotheses[0].text if hypotheses else ""

    def live(self) -> LiveText:
        """For a new utterance. It takes over from the last one."""
        return LiveText(self._engine.stream(), self._live_activity)

    def _decode(self, samples: Samples) -> Decoding:
        samples = samples[: LONGEST_QUESTION_S * SAMPLE_RATE]
        if not np.isfinite(samples).all():
            return Decoding()
        speech = self._gate.speech_in(samples)
        return self._engine.decode(without_echoes(speech)) if len(speech) else Decoding()
