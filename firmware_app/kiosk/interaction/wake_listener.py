"""Passes the microphone's audio to the wake detector, which runs on the worker."""

import numpy as np

from firmware_app.kiosk.worker import Job, Worker
from firmware_app.messages import SAMPLE_RATE, Samples
from firmware_app.speech.wake.detector import Wake, WakeDetector

_BATCH = SAMPLE_RATE // 6  # smaller ones cost more in waking the worker than in listening
_MOST_BEHIND = 6 * SAMPLE_RATE  # older audio is from a visitor who has given up
_NO_AUDIO = np.zeros(0, np.float32)


class WakeListener:
    def __init__(self, worker: Worker, detector: Job[WakeDetector]) -> None:
        self._worker, self._detector = worker, detector
        self._job: Job[Wake | None] | None = None
        self.forget()

    @property
    def behind_s(self) -> float:
        """How much of the audio has not been judged yet."""
        return (len(self._waiting) + self._in_hand) / SAMPLE_RATE

    def forget(self) -> None:
        """Nothing heard so far will wake the kiosk."""
        if self._job:
            self._job.drop()
        self._job, self._in_hand = None, 0
        self._waiting: Samples = _NO_AUDIO
        self._afresh = True

    def hear(self, samples: Samples) -> None:
        if len(self._waiting) > _MOST_BEHIND:
            self.forget()
        self._waiting = np.concatenate([self._waiting, samples])

    def woken(self) -> "Samples | None":
        """Once the phrase has been said, all the audio since."""
        if (job := self._job) and job.future.done():
            self._job, self._in_hand = None, 0
            if wake := job.future.result():
                following = np.concatenate([wake.following, self._waiting])
                self.forget()
                return following
        if not self._job and len(self._waiting) >= _BATCH:
            self._job = self._worker.listen_for_wake(self._detector, self._waiting, self._afresh)
            self._in_hand, self._waiting, self._afresh = len(self._waiting), _NO_AUDIO, False
        return None
