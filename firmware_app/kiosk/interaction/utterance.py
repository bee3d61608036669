"""One question while it is being spoken: its audio, its live text and its reply in advance."""

import numpy as np

from firmware_app.kiosk.worker import Job, Outcome, Worker
from firmware_app.messages import SAMPLE_RATE, Context, Reply, Samples
from firmware_app.speech.activity import VoiceActivity
from firmware_app.speech.audio import LONGEST_QUESTION_S
from firmware_app.speech.pauses import PauseTimer

PAUSE_S = 0.04  # of quiet before the reply is worked out
_LIVE_PERIOD_S = 0.25  # at the fastest
_LIVE_SHARE = 0.5  # of the worker's time, at the most
_LIFTED_PEAK, _FAINTEST_PEAK = 0.5, 0.015


class Utterance:
    def __init__(
        self, worker: Worker, activity: VoiceActivity, context: Context, early: Samples
    ) -> None:
        """`early` is the audio from just before the press."""
        self.partials: list[str] = []  # the live texts so far
        self.level = 0.0  # a peak that falls away, from 0 to 1
        self._worker, self._activity, self._context = worker, activity, context
        self._buffer = np.zeros(LONGEST_QUESTION_S * SAMPLE_RATE, np.float32)
        self._begin(early)
        self._early = len(early) if early.any() else 0

    def _begin(self, samples: Samples) -> None:
        self._length = self._early = 0
        self._peak = _FAINTEST_PEAK
        self._live = self._worker.start_live_text()
        self._round: Job[str] | None = None
        self._round_started = self._next_round = 0.0
        self._ahead: Job[Outcome] | None = None
        self._ahead_length = 0
        self._pause = PauseTimer(self._activity)
        self._activity.reset()
        self.feed(samples)

    @property
    def text(self) -> str:
        return self.partials[-1] if self.partials else ""

    @property
    def heard_speech(self) -> bool:
        return self._activity.heard_speech

    @property
    def silence_s(self) -> float:
        return self._activity.silence_s

    @property
    def reply(self) -> Reply | None:
        """To all that has been said, if it is ready."""
        ahead = self._ahead
        return ahead.future.result().reply if ahead and ahead.future.done() else None

    @property
    def full(self) -> bool:
        return self._length == len(self._buffer)

    def feed(self, samples: Samples) -> None:
        samples = samples[: len(self._buffer) - self._length]
        self._buffer[self._length : self._length + len(samples)] = samples
        self._length += len(samples)
        peak = float(np.abs(samples).max(initial=0))
        self.level = max(peak, self.level * 0.01 ** (len(samples) / SAMPLE_RATE))
        self._peak = max(self._peak, peak)
        # Quiet speech is lifted, or the middle of a sentence could pass for its end.
        self._activity.feed(samples * (_LIFTED_PEAK / self._peak))
        self._pause.feed(samples)
        since_ahead_s = (self._length - self._ahead_length) / SAMPLE_RATE
        if self._ahead and self._pause.seconds < since_ahead_s:
            self._ahead.drop()  # speech has resumed
            self._ahead = None

    def advance(self, now: float) -> None:
        """Collects what the worker has finished, and gives it what is now most useful."""
        if self._round and self._round.future.done():
            self._show(self._round.future.result())
            period = max(_LIVE_PERIOD_S, (now - self._round_started) / _LIVE_SHARE)
            self._round, self._next_round = None, self._round_started + period
        if self._ahead:
            if reply := self.reply:
                self._show(reply.heard)
        elif self.heard_speech and self._pause.seconds >= PAUSE_S:
            self.answer()
        elif self.heard_speech and not self._round and now >= self._next_round:
            self._round = self._worker.update_live_text(self._live, self._buffer[: self._length])
            self._round_started = now

    def answer(self) -> Job[Outcome]:
        """The reply to all that has been said, which may be ready already."""
        if self._round:
            self._round.drop()
            self._round = None
        if not self._ahead:
            said = self._buffer[: self._length]
            self._ahead = self._worker.answer(said, self._context, self._early)
            self._ahead_length = self._length
        return self._ahead

    def start_again(self, kept_s: float) -> None:
        """Forgets all but the last moment, in which a word may be starting."""
        self.drop()
        self._begin(self._buffer[: self._length][-int(kept_s * SAMPLE_RATE) :].copy())

    def drop(self) -> None:
        for job in (self._round, self._ahead):
            if job:
                job.drop()

    def _show(self, text: str) -> None:
        if text and text != self.text:
            self.partials.append(text)
