"""Listens to a stream for the phrase.

Each step runs only when the one before it asks: voice activity on all the audio, Whisper tiny on
short windows of speech, and a second look at the few windows that made the phrase likelier.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from firmware_app.messages import SAMPLE_RATE, Samples
from firmware_app.settings.paths import Paths
from firmware_app.speech.activity import VoiceActivity
from firmware_app.speech.engines import open_whisper
from firmware_app.speech.wake.boundary import end_of_phrase
from firmware_app.speech.wake.judge import RULES, Judge, Verdict
from firmware_app.speech.wake.phrase import Phrase
from firmware_app.speech.wake.scoring import Scorer

_BLOCK = 1024  # samples. Whole blocks make the result the same however the audio arrives
_HOP_S = 0.44  # between looks, while speech goes on
_PAUSE_S = 0.25
_LEAD_S = 0.3  # voice activity is late for a soft beginning
_CONTEXT_S = 0.4  # more, so that the second look hears a word that the first cut in half
_SHORTEST_PHRASE_S = 1.1  # windows allow for this much, since people draw a short phrase out
_LEAST_LIFT = 2.0  # nats. Other talk is above it in about one window in a hundred
_VOICE_PEAK, _FAINTEST_PEAK, _PEAK_DECAY = 0.5, 0.015, 0.98


@dataclass(frozen=True)
class Wake:
    seconds: float  # into the stream, when the detector knew
    following: Samples  # the audio fed since the phrase ended


@dataclass(frozen=True)
class Candidate:
    """Audio that made the phrase likelier, and what the second look made of it."""

    samples: Samples
    verdict: Verdict
    paused: bool  # the speech ended within it


class WakeDetector:
    """For one thread at a time. Every position is a count of samples since the reset."""

    def __init__(self, paths: Paths, phrase: Phrase, threads: int = 1, model: str = "base") -> None:
        """Where tiny is the `model` that hears questions, base is not loaded for this alone."""
        size = "tiny" if model == "tiny" else "base"
        self._scorer = Scorer(open_whisper(paths, "tiny", threads if size == "tiny" else 1), phrase)
        self._judge = Judge(open_whisper(paths, size, threads), phrase)
        self._rule = RULES[size]
        self._activity = VoiceActivity(paths)
        self._window = _count(max(phrase.seconds, _SHORTEST_PHRASE_S) + _HOP_S)
        self._last_words = _count(_LEAD_S + phrase.seconds + _PAUSE_S)
        self._kept = self._window + _count(_LEAD_S + _CONTEXT_S + 2 * _HOP_S)
        self.reset()

    def reset(self) -> None:
        self._activity.reset()
        self._audio: Samples = np.zeros(0, np.float32)  # up to `_now`
        self._waiting: Samples = np.zeros(0, np.float32)  # after it
        self._now = self._next_look = 0
        self._onset: int | None = None  # of the speech that is going on
        self._hit: tuple[float, int] | None = None  # a window's lift and start
        self._peak = _FAINTEST_PEAK

    def feed(self, samples: Samples) -> Iterator[Wake]:
        """Takes pieces of any size. To stop at the first wake, reset before feeding again."""
        for candidate in self.candidates(samples):
            if self._rule.accepts(candidate.verdict):
                said = candidate.samples
                if candidate.paused and not candidate.verdict.after:
                    end = -_count(_PAUSE_S / 2)  # the question may just be starting
                else:
                    end = end_of_phrase(said, candidate.verdict, self._scorer)
                self._audio = self._audio[:0]  # so that one utterance wakes once
                yield Wake(self._now / SAMPLE_RATE, np.concatenate([said[end:], self._waiting]))

    def wakes_in(self, recording: Samples) -> list[float]:
        """The seconds at which a whole recording wakes it. Resets the stream."""
        self.reset()
        wakes = self.feed(np.pad(recording, (0, _count(2 * _PAUSE_S))))
        return [min(wake.seconds, len(recording) / SAMPLE_RATE) for wake in wakes]

    def candidates(self, samples: Samples) -> Iterator[Candidate]:
        self._waiting = np.concatenate([self._waiting, samples])
        while len(self._waiting) >= _BLOCK:
            block, self._waiting = self._waiting[:_BLOCK], self._waiting[_BLOCK:]
            self._audio = np.concatenate([self._audio[-self._kept :], block])
            self._now += _BLOCK
            paused = self._is_paused(block)
            if self._onset is None:
                if not paused:
                    self._onset, self._next_look = self._now, self._now + _count(2 * _HOP_S)
            elif paused:
                # The phrase may be all of the speech, or only its last words.
                latest = max(self._onset - _count(_LEAD_S), self._now - self._last_words)
                self._onset = None
                yield from self._look({self._now - self._window - _count(_LEAD_S), latest}, True)
            elif self._now >= self._next_look:
                self._next_look = self._now + _count(_HOP_S)
                yield from self._look({self._now - self._window}, False)

    def _is_paused(self, block: Samples) -> bool:
        """Quiet speech is lifted first, so that a distant visitor counts as speaking."""
        self._peak = max(self._peak * _PEAK_DECAY, float(np.abs(block).max()), _FAINTEST_PEAK)
        self._activity.feed(block * (_VOICE_PEAK / self._peak))
        return not self._activity.heard_speech or self._activity.silence_s >= _PAUSE_S

    def _look(self, starts: set[int], paused: bool) -> Iterator[Candidate]:
        """A hit in the midst of speech waits for the next look: the phrase may not be over."""
        earlier, self._hit = self._hit, None
        latest = max((self._scorer.lift(self._since(start)), start) for start in starts)
        lift, start = max(latest, earlier or latest)
        if lift < _LEAST_LIFT:
            return
        if not (paused or earlier):
            self._hit = latest
            return
        samples = self._since(start - _count(_CONTEXT_S))
        verdict = self._judge.weigh(samples)
        if not (paused or verdict.after) and (lift, start) == latest:
            self._hit = latest  # still being said
        else:
            yield Candidate(samples, verdict, paused)

    def _since(self, start: int) -> Samples:
        return self._audio[start - self._now :]


def _count(seconds: float) -> int:
    return round(seconds * SAMPLE_RATE)
