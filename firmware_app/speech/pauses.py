"""Notices at once that a voice has stopped, which Silero takes another 60 ms or so to believe."""

import math

import numpy as np

from firmware_app.messages import SAMPLE_RATE, Samples
from firmware_app.speech.activity import VoiceActivity
from firmware_app.speech.loudness import FRAME, frame_powers, quiet_level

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
        self._waiting = joined[len(joined) // FRAME * FRAME :]
        for power in frame_powers(joined).tolist():
            self._loudest = max(self._loudest, power)
            self._quietest = min(self._quietest, power or math.inf)
            quiet = power <= quiet_level(self._loudest, self._quietest)
            self._frames = self._frames + 1 if quiet else 0
        # Once the detector agrees that speech is over, no other sound ends the pause.
        if self._activity.silence_s * SAMPLE_RATE < len(samples):
            lead_s = self._frames * FRAME / SAMPLE_RATE - self._activity.silence_s
            self._lead_s = lead_s if 0 < lead_s <= _LONGEST_LAG_S else 0.0
