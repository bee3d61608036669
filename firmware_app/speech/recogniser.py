"""Audio to the readings of a question."""

import numpy as np

from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import SAMPLE_RATE, Context, Hearing, Reading, Samples
from firmware_app.settings.config import SpeechSettings
from firmware_app.settings.paths import Paths
from firmware_app.speech.activity import VoiceActivity
from firmware_app.speech.audio import LONGEST_QUESTION_S
from firmware_app.speech.engine import Decoding, Engine
from firmware_app.speech.live import LiveText
from firmware_app.speech.whisper.engine import Whisper


class Recogniser:
    """For one thread at a time. Audio past `LONGEST_QUESTION_S` is not heard."""

    def __init__(self, paths: Paths, settings: SpeechSettings, knowledge: Knowledge) -> None:
        self._engine: Engine = Whisper(paths.built / "speech" / settings.model, settings.threads)
        self._gate = VoiceActivity(paths)
        self._live_activity = VoiceActivity(paths)
        self.use(knowledge)

    def use(self, knowledge: Knowledge) -> None:
        """Listens for this knowledge's names from now on."""
        self._knowledge = knowledge

    def hear(self, samples: Samples, context: Context) -> Hearing:
        """Has no readings for silence, noise or babble."""
        text = self.transcribe(samples)
        return Hearing((Reading(text),) if text else ())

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
        return self._engine.decode(speech) if len(speech) else Decoding()
