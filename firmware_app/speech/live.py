"""The words shown while the visitor is still speaking."""

from firmware_app.language.text import spelling_key
from firmware_app.messages import SAMPLE_RATE, Samples
from firmware_app.speech.activity import VoiceActivity
from firmware_app.speech.audio import LONGEST_QUESTION_S
from firmware_app.speech.engine import Stream

_SETTLED_S = 0.3  # of silence, after which the last word is whole


class LiveText:
    """Shows the words that two rounds agree on, so that the text does not flicker."""

    def __init__(self, stream: Stream, activity: VoiceActivity) -> None:
        self._stream = stream
        self._activity = activity
        self._activity.reset()
        self._fed = 0
        self._guess: list[str] = []
        self._shown: list[str] = []
        self._settled = False

    def update(self, samples: Samples) -> str:
        """Takes all the audio so far. Silence costs no decoding."""
        samples = samples[: LONGEST_QUESTION_S * SAMPLE_RATE]
        fresh, self._fed = samples[self._fed :], len(samples)
        self._activity.feed(fresh)
        paused = self._activity.silence_s >= _SETTLED_S
        nothing_new = self._settled and self._activity.silence_s * SAMPLE_RATE >= len(fresh)
        if self._activity.heard_speech and len(fresh) and not (paused and nothing_new):
            guess = self._stream.update(samples).split()
            agreed = guess if paused else _common_start(self._guess, guess)
            if paused or len(agreed) >= len(self._shown):
                self._shown = agreed
            self._guess, self._settled = guess, paused
        return " ".join(self._shown).rstrip(".,")


def _common_start(before: list[str], now: list[str]) -> list[str]:
    agreed = []
    for old, new in zip(before, now, strict=False):
        if spelling_key(old) != spelling_key(new):
            break
        agreed.append(new)
    return agreed
