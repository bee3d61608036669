"""The state machine. It is told the time with each event, and touches no hardware.

    idle --press--> listening --release or limit--> thinking --reply--> showing --timeout--> idle

A press also starts listening from thinking or showing. The wake phrase starts it from idle or
showing, and then silence stands for the release. Any state can give way to a fault, which ends
in idle when its cause has gone.
"""

import logging
from dataclasses import replace

import numpy as np

from firmware_app.guide.conversation import Conversation
from firmware_app.kiosk.ending import SILENT_S, silence_needed_s
from firmware_app.kiosk.sentry import Sentry
from firmware_app.kiosk.states import (
    TAP_S,
    Cause,
    Fault,
    Idle,
    Listening,
    Showing,
    State,
    Thinking,
)
from firmware_app.kiosk.utterance import Utterance
from firmware_app.kiosk.worker import Job, Worker
from firmware_app.messages import SAMPLE_RATE, GuidepostError, Samples
from firmware_app.speech.activity import VoiceActivity

log = logging.getLogger(__name__)

BOUNCE_S = 0.04  # after an edge, the button's level is ignored for this long
SILENT_TAP_S = 0.8  # with no speech, a press this short is still a tap
PICK_S = 1.5  # with no further tap, the choice reached is taken
STUCK_S = 60  # for a button that stays down, or a reply that never comes
ERROR_S = 8
REFRESH_S = 2
_PRE_ROLL = SAMPLE_RATE * 3 // 10  # people start to speak before they press
_NO_AUDIO = np.zeros(0, np.float32)


class Machine:
    def __init__(
        self,
        worker: Worker,
        activity: VoiceActivity,
        conversation: Conversation,
        timeout_s: float,
        sentry: Sentry | None = None,
    ) -> None:
        self.state: State = Idle(0)
        self._worker, self._activity, self._conversation = worker, activity, conversation
        self._timeout_s, self._sentry = timeout_s, sentry
        self._pre_roll = _NO_AUDIO
        self._down, self._last_edge = False, -BOUNCE_S
        self._refresh: Job[None] | None = None
        self._refreshed = 0.0

    def hear(self, samples: Samples) -> None:
        if isinstance(self.state, Listening):
            self.state.utterance.feed(samples)
        else:
            self._pre_roll = np.concatenate([self._pre_roll, samples])[-_PRE_ROLL:]
        if self._sentry and self._wakeable:
            self._sentry.hear(samples)
        elif self._sentry:
            self._sentry.forget()

    def button(self, down: bool, now: float) -> None:
        """Takes the level, as often as it is read. The first edge acts, so bounce costs no time."""
        if down != self._down and now - self._last_edge >= BOUNCE_S:
            self._down, self._last_edge = down, now
            if down:
                self._listen(now)
            elif isinstance(self.state, Listening):
                self._release(self.state, now)
        self._condition(Cause.BUTTON, self._down and now - self._last_edge > STUCK_S, now)

    def microphone(self, working: bool, now: float) -> None:
        self._condition(Cause.MICROPHONE, not working, now)

    def new_visitor(self, now: float) -> None:
        self._abandon(Idle(now))
        self._conversation.reset()

    def tick(self, now: float) -> None:
        if isinstance(self.state, Thinking) and now - self.state.since > STUCK_S:
            raise GuidepostError(f"No reply came in {STUCK_S} s, so the kiosk must be restarted.")
        try:
            self._advance(now)
        except Exception as error:  # one question's failure must not end the kiosk
            log.warning("%s", error, exc_info=not isinstance(error, GuidepostError))
            self._abandon(Fault(now, Cause.ANSWERING, error))

    @property
    def _wakeable(self) -> bool:
        if isinstance(self.state, Fault):
            return self.state.cause is Cause.ANSWERING
        return isinstance(self.state, Idle | Showing)

    def _advance(self, now: float) -> None:
        if self._sentry and self._wakeable and (following := self._sentry.woken()) is not None:
            self._start_utterance(now, following, woken=True)
        age = now - self.state.since
        match self.state:
            case Listening(utterance=utterance) if utterance.full:
                self.state = Thinking(now, utterance.answer(), utterance.text)
            case Listening(woken=True):
                self._await_silence(self.state, now)
            case Listening(utterance=utterance):
                utterance.advance(now)
            case Thinking(job=job) if job.future.done():
                self._show(Showing(now, job.future.result()))
            case Showing(outcome=outcome, picked=int(picked)) if age >= PICK_S:
                self.state = Thinking(now, self._worker.choose(picked, outcome.context))
            case Showing() if age >= self._timeout_s:
                self.new_visitor(now)
            case Fault(cause=Cause.ANSWERING) if age >= ERROR_S:
                self.state = Idle(now)
            case Idle() | Showing():
                self._keep_fresh(now)

    def _listen(self, now: float) -> None:
        state = self.state
        if isinstance(state, Listening):  # woken, and now the button takes over
            self.state = replace(state, woken=False)
        elif self._wakeable or isinstance(state, Thinking):
            self._start_utterance(now, self._pre_roll, woken=False)

    def _start_utterance(self, now: float, said: Samples, woken: bool) -> None:
        state = self.state
        utterance = Utterance(self._worker, self._activity, self._conversation.context)
        interrupted = state if isinstance(state, Thinking | Showing) else None
        self.state = Listening(now, utterance, interrupted, woken)
        utterance.feed(said)
        self._pre_roll = _NO_AUDIO

    def _await_silence(self, state: Listening, now: float) -> None:
        utterance = state.utterance
        utterance.advance(now)
        if not utterance.heard_speech:
            if utterance.silence_s >= SILENT_S:  # perhaps nobody meant to wake it
                self._abandon(state.interrupted or Idle(now))
        elif utterance.silence_s >= silence_needed_s(utterance.reply):
            self.state = Thinking(now, utterance.answer(), utterance.text)

    def _release(self, state: Listening, now: float) -> None:
        utterance = state.utterance
        if now - state.since >= (TAP_S if utterance.heard_speech else SILENT_TAP_S):
            self.state = Thinking(now, utterance.answer(), utterance.text)
            return
        utterance.drop()
        if isinstance(state.interrupted, Thinking):
            self.state = state.interrupted
        elif state.interrupted:
            self._show(_tapped(state.interrupted, now))
        else:  # the reply to no audio says how to ask
            self.state = Thinking(now, self._worker.answer(_NO_AUDIO, self._conversation.context))

    def _show(self, state: Showing) -> None:
        self._conversation.commit(state.outcome.context)
        self.state = state

    def _condition(self, cause: Cause, present: bool, now: float) -> None:
        """A fault that lasts as long as its cause."""
        if not isinstance(self.state, Fault):
            if present:
                self._abandon(Fault(now, cause))
        elif self.state.cause is cause and not present:
            self.state = Idle(now)

    def _abandon(self, following: State) -> None:
        if isinstance(self.state, Listening):
            self.state.utterance.drop()
        elif isinstance(self.state, Thinking):
            self.state.job.drop()
        self.state = following

    def _keep_fresh(self, now: float) -> None:
        """Loads a rebuilt site database between questions, so that no visitor waits for it."""
        if (job := self._refresh) and job.future.done():
            self._refresh = None
            job.future.result()
        elif not job and now - self._refreshed >= REFRESH_S:
            self._refresh, self._refreshed = self._worker.refresh(), now


def _tapped(state: Showing, now: float) -> Showing:
    if choices := state.outcome.reply.choices:
        picked = 0 if state.picked is None else (state.picked + 1) % len(choices)
        return replace(state, since=now, picked=picked)
    return replace(state, since=now, page=(state.page + 1) % len(state.outcome.pages))
