"""Notices at once that a voice has stopped, which Silero takes another 60 ms or so to believe."""

import math

import numpy as np

from firmware_app.messages import SAMPLE_RATE, Samples
from firmware_app.speech.activity import VoiceActivity

_FRAME = SAMPLE_RATE // 100
_ALWAYS_QUIET, _NEVER_QUIET = 10 ** (-35 / 10), 10 ** (-20 / 10)  # of the loudest frame's power
_OVER_NOISE = 4.0  # times the quietest frame's power
_LONGEST_LAG_S = 0.16  # what Silero hears later than this into a pause is a soft voice


class PauseTimer:
    """Follows the audio that `activity` is fed, after it has been fed."""

    def __init__(self, activity: VoiceActivity) -> None:
        self._activity = activity
        self._waiting: Samples = np.zeros(0, np.float32)
        self._loudest, self._quietest = 0.0, math.inf
        self._frames = 0  # since the last loud one
        self._lead_s = 0.0  # on the detector

    @property
    def seconds(self) -> float:
        """Since the voice seemed to stop. It may only be the gap before a "p" or a "t"."""
        return self._activity.silence_s + self._lead_s

    def feed(self, samples: Samples) -> None:
        joined = np.concatenate([self._waiting, samples])
        whole, self._waiting = np.split(joined, [len(joined) // _FRAME * _FRAME])
        for power in whole.reshape(-1, _FRAME).var(axis=1).tolist():
            self._loudest = max(self._loudest, power)
            self._quietest = min(self._quietest, power or math.inf)
            noise = min(_OVER_NOISE * self._quietest, _NEVER_QUIET * self._loudest)
            quiet = power <= max(_ALWAYS_QUIET * self._loudest, noise)
            self._frames = self._frames + 1 if quiet else 0
        # Once the detector agrees that speech is over, no other sound ends the pause.
        if self._activity.silence_s * SAMPLE_RATE < len(samples):
            lead_s = self._frames * _FRAME / SAMPLE_RATE - self._activity.silence_s
            self._lead_s = lead_s if 0 < lead_s <= _LONGEST_LAG_S else 0.0
