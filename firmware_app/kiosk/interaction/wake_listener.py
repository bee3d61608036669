"""Passes the microphone's audio to the wake detector, which runs on the worker."""

import numpy as np

from firmware_app.kiosk.worker import Job, Worker
from firmware_app.messages import SAMPLE_RATE, Reply, Samples
from firmware_app.speech.wake.detector import Wake, WakeDetector
from firmware_app.speech.wake.phrase import Phrase

_BATCH = SAMPLE_RATE // 6  # smaller ones cost more in waking the worker than in listening
_MOST_BEHIND = 6 * SAMPLE_RATE  # older audio is from a visitor who has given up
_NO_AUDIO = np.zeros(0, np.float32)


class WakeListener:
    """A visitor may speak over a reply, unless the reply itself has words like the phrase."""

    def __init__(self, worker: Worker, phrase: Phrase) -> None:
        self.detector: Job[WakeDetector] = worker.open_wake_detector(phrase)
        self._worker, self._phrase = worker, phrase
        self._job: Job[Wake | None] | None = None
        self._reply: Reply | None = None  # that is being read out
        self._has_phrase: Job[bool] | None = None  # whether that reply has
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

    def hear(self, samples: Samples, over: Reply | None = None) -> None:
        """`over` is the reply that the kiosk is reading out meanwhile."""
        if over is not self._reply:
            self._reply = over
            self._has_phrase = self._worker.check_own_voice(over, self._phrase) if over else None
        check = self._has_phrase
        if check and (not check.future.done() or check.future.result()):
            self.forget()
            return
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
            self._job = self._worker.listen_for_wake(self.detector, self._waiting, self._afresh)
            self._in_hand, self._waiting, self._afresh = len(self._waiting), _NO_AUDIO, False
        return None
