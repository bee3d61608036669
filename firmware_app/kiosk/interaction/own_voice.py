"""Keeps the kiosk's own voice, which the microphone hears too, from passing for a visitor's."""

from rapidfuzz import fuzz

from firmware_app.language.phonemes import blurred, english_phones
from firmware_app.language.text import words
from firmware_app.messages import Reply
from firmware_app.speech.script import script
from firmware_app.speech.wake.phrase import Phrase

_ALIKE = 75  # of 100


def could_wake(reply: Reply, phrase: Phrase) -> bool:
    """Whether some of the reply, read aloud, sounds at all like the phrase."""
    sounds = english_phones(" ".join(words(" ".join(script(reply)))))
    return fuzz.partial_ratio(blurred(phrase.phones), blurred(sounds)) >= _ALIKE
