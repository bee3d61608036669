"""Opens what a kiosk hears with. A setting that cannot be used gives way, and is named."""

import logging
from dataclasses import replace

from firmware_app.kiosk.answerer import Answerer
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import GuidepostError
from firmware_app.settings.config import Settings, SpeechSettings
from firmware_app.settings.paths import Paths
from firmware_app.settings.values import WHISPER_SIZES
from firmware_app.speech.wake.phrase import Phrase

log = logging.getLogger(__name__)


def answerer_that_hears(
    paths: Paths, settings: Settings, knowledge: Knowledge
) -> tuple[Answerer, str]:
    answerer = Answerer(paths, settings, knowledge)
    if settings.speech.model not in WHISPER_SIZES:
        try:
            _ = answerer.guide.recogniser
        except GuidepostError as error:
            speech = replace(settings.speech, model=SpeechSettings().model)
            refusal = f"speech.model: {error} Until then, the default model is used."
            return Answerer(paths, replace(settings, speech=speech), knowledge), refusal
    return answerer, ""


def wake_phrase(settings: Settings) -> tuple[Phrase | None, str]:
    try:
        phrase = Phrase(text) if (text := settings.wake.phrase) else None
    except GuidepostError as error:
        return None, f"wake.phrase: {error} Until then, only the button works."
    if phrase and phrase.warning:
        log.warning("%s", phrase.warning)
    return phrase, ""
