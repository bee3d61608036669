"""The state machine. It is told the time with each event, and touches no hardware.

    idle --press--> listening --release or limit--> thinking --reply--> showing --timeout--> idle

A press also starts listening from thinking or showing. The wake phrase starts it from idle or
showing, and then silence stands for the release, as it does after a tap in tap mode. Any state
can give way to a fault, which ends in idle when its cause has gone.
"""

import logging
import traceback
from collections.abc import Container
from dataclasses import replace

import numpy as np

from firmware_app.guide.conversation import Conversation
from firmware_app.kiosk.health.faults import Cause
from firmware_app.kiosk.interaction.debounce import DebouncedButton
from firmware_app.kiosk.interaction.end_of_speech import (
    SILENT_S,
    is_whole_question,
    silence_needed_s,
)
from firmware_app.kiosk.interaction.states import (
    TAP_S,
    Fault,
    Idle,
    Listening,
    Showing,
    State,
    Thinking,
    Until,
)
from firmware_app.kiosk.interaction.utterance import Utterance
from firmware_app.kiosk.interaction.wake_listener import WakeListener
from firmware_app.kiosk.worker import Job, Worker
from firmware_app.messages import SAMPLE_RATE, GuidepostError, Reply, ReplyKind, Samples
from firmware_app.speech.activity import VoiceActivity
from firmware_app.speech.audio import LONGEST_QUESTION_S

log = logging.getLogger(__name__)

SILENT_TAP_S = 0.8  # with no speech, a press this short is still a tap
PICK_S = 1.5  # with no further tap, the choice reached is taken
HUNG_S = 60  # for work that never ends
LONGEST_PRESS_S = LONGEST_QUESTION_S + 2
ERROR_S = 8
REFRESH_S = 2
_LONGEST_SPEECH_S = 90  # by which reading a reply aloud may keep it up
_BREAK_S = 0.3  # of silence, which is more than comes between words
_PRE_ROLL = SAMPLE_RATE * 3 // 10  # people start to speak before they press
_NO_AUDIO = np.zeros(0, np.float32)


class Machine:
    def __init__(
        self,
        worker: Worker,
        activity: VoiceActivity,
        conversation: Conversation,
        timeout_s: float,
        wake_listener: WakeListener | None = None,
        tap_to_talk: bool = False,
    ) -> None:
        self.state: State = Idle(0)
        self.speaking = False  # the kiosk's own voice is in the air
        self._worker, self._activity, self._conversation = worker, activity, conversation
        self._timeout_s, self._tap_to_talk = timeout_s, tap_to_talk
        self._wake_listener = wake_listener
        self._button = DebouncedButton()
        self._pressed = self._last_word = 0.0  # while the button is down
        self._own_voice_until = 0.0
        self._pre_roll = _NO_AUDIO
        self._refresh: Job[None] | None = None
        self._refreshed = 0.0

    def hear(self, samples: Samples) -> None:
        if not isinstance(self.state, Listening):
            heard = np.concatenate([self._pre_roll, samples])
            self._pre_roll = _NO_AUDIO if self.speaking else heard[-_PRE_ROLL:]
        elif self.state.until is not Until.TOLD:
            self.state.utterance.feed(samples)
        if self._wake_listener and self._wakeable:
            self._wake_listener.hear(samples, self._being_read_out)
        elif self._wake_listener:
            self._wake_listener.forget()

    def button(self, down: bool, now: float) -> None:
        if self._button.moved(down, now):
            self._pressed = self._last_word = now
            (self._press if down else self._release)(now)

    def button_seems_stuck(self, now: float) -> bool:
        """Only silence tells it from a visitor's finger, so amid talk it takes the longer limit."""
        deadline = min(self._last_word + SILENT_S, self._pressed + LONGEST_PRESS_S)
        return self._button.down and now >= deadline

    def tap(self, now: float) -> None:
        self._press(now)
        self._release(now)

    def ask(self, text: str, now: float) -> None:
        if self._in_order:
            job = self._worker.answer(text, self._conversation.context)
            self._abandon(Thinking(now, job, text))

    def choose(self, index: int, now: float) -> None:
        if isinstance(state := self.state, Showing) and index < len(state.outcome.reply.choices):
            job = self._worker.choose(index, state.outcome.context)
            self.state = Thinking(now, job, earlier=replace(state, page=0, picked=None))

    def listen_until_told(self, now: float) -> None:
        if self._in_order:
            self._abandon(Idle(now))
            self._start_utterance(now, Until.TOLD)

    def end_question(self, now: float) -> None:
        if isinstance(state := self.state, Listening):
            self.state = Thinking(now, state.utterance.answer(), state.utterance.text)

    def conditions(self, causes: Container[Cause], now: float) -> None:
        """Faults that last as long as their cause. A stuck button leaves the wake phrase."""
        state = self.state
        cause = next((each for each in (Cause.DATABASE, Cause.MICROPHONE) if each in causes), None)
        unheard = isinstance(state, Showing) and state.outcome.reply.kind is ReplyKind.UNHEARD
        if not cause and Cause.BUTTON in causes and (unheard or isinstance(state, Idle | Fault)):
            cause = Cause.BUTTON
        shown = state.cause if isinstance(state, Fault) else None
        if cause and cause is not shown:
            self.new_visitor(now)
            self.state, self._refresh = Fault(now, cause), None
        elif not cause and shown not in (None, Cause.ANSWERING):
            self.state = Idle(now)

    def new_visitor(self, now: float) -> None:
        self._abandon(Idle(now))
        self._conversation.reset()

    def tick(self, now: float) -> None:
        overdue = self._refresh and not self._refresh.future.done()
        if (overdue and now - self._refreshed > HUNG_S) or (
            isinstance(self.state, Thinking) and now - self.state.since > HUNG_S
        ):
            raise GuidepostError(f"No reply came in {HUNG_S} s, so the kiosk must be restarted.")
        try:
            self._advance(now)
        except Exception as error:  # one question's failure must not end the kiosk
            fault = Fault(now, Cause.ANSWERING, error)
            frames = None if isinstance(error, GuidepostError) else error.__traceback__
            log.warning("%s", f"{fault.told}\n{''.join(traceback.format_tb(frames))}".strip())
            self._abandon(fault)

    @property
    def _in_order(self) -> bool:
        state = self.state
        return not isinstance(state, Fault) or state.cause in (Cause.ANSWERING, Cause.BUTTON)

    @property
    def _wakeable(self) -> bool:
        asking = isinstance(self.state, Listening | Thinking)
        return self._in_order and not asking

    @property
    def _being_read_out(self) -> Reply | None:
        state = self.state
        return state.outcome.reply if self.speaking and isinstance(state, Showing) else None

    def _advance(self, now: float) -> None:
        if self.speaking:
            self._own_voice_until = now
        listener = self._wake_listener
        if listener and self._wakeable and (following := listener.woken()) is not None:
            self._start_utterance(now, Until.SILENCE).feed(following)
        age = now - self.state.since
        match self.state:
            case Listening(utterance=utterance) if utterance.full or age > LONGEST_QUESTION_S + 1:
                self.end_question(now)
            case Listening(until=Until.SILENCE):
                self._await_silence(self.state, now)
            case Listening(until=Until.RELEASE):
                self._await_release(self.state, now)
            case Listening(utterance=utterance):
                utterance.advance(now)
            case Thinking(job=job, earlier=earlier) if job.future.done():
                self._show(Showing(now, job.future.result(), age, earlier))
            case Showing(picked=int(picked)) if age >= PICK_S:
                self.choose(picked, now)
            case Showing() if age >= self._timeout_s + self.speaking * _LONGEST_SPEECH_S:
                self.new_visitor(now)
            case Fault(cause=Cause.ANSWERING) if age >= ERROR_S:
                self.state = Idle(now)
            case Idle() | Showing():
                self._keep_fresh(now)

    def _press(self, now: float) -> None:
        state = self.state
        if not isinstance(state, Listening):
            if self._in_order:
                self._start_utterance(now, Until.RELEASE, self._pre_roll)
        elif state.until is Until.SILENCE and self._tap_to_talk and state.utterance.heard_speech:
            self.end_question(now)
        elif state.until is Until.SILENCE:  # the button takes over
            self.state = replace(state, until=Until.RELEASE)

    def _release(self, now: float) -> None:
        state = self.state
        if not isinstance(state, Listening) or state.until is not Until.RELEASE:
            return
        quick = state.utterance.heard_speech and not self._tap_to_talk
        before = state.interrupted
        if now - state.since >= (TAP_S if quick else SILENT_TAP_S):
            self.end_question(now)
        elif self._tap_to_talk and not (isinstance(before, Showing) and before.leads_on):
            unpicked = replace(before, picked=None) if isinstance(before, Showing) else before
            self.state = replace(state, until=Until.SILENCE, interrupted=unpicked)
        elif isinstance(before, Showing):
            state.utterance.drop()
            self._show(before.tapped(now))
        else:  # the reply to no audio says how to ask
            state.utterance.drop()
            context = self._conversation.context
            self.state = before or Thinking(now, self._worker.answer(_NO_AUDIO, context))

    def _start_utterance(self, now: float, until: Until, early: Samples = _NO_AUDIO) -> Utterance:
        state = self.state
        utterance = Utterance(self._worker, self._activity, self._conversation.context, early)
        interrupted = state if isinstance(state, Thinking | Showing) else None
        self.state = Listening(now, utterance, interrupted, until)
        self._pre_roll = _NO_AUDIO
        return utterance

    def _await_release(self, state: Listening, now: float) -> None:
        """A button that sticks at the end of a whole question does not hold up the reply."""
        utterance = state.utterance
        utterance.advance(now)
        self._last_word = max(self._last_word, now - utterance.silence_s)
        reply = utterance.reply
        if self.button_seems_stuck(now) and reply and is_whole_question(reply):
            self.end_question(now)

    def _await_silence(self, state: Listening, now: float) -> None:
        utterance = state.utterance
        if utterance.heard_speech and now - utterance.silence_s <= self._own_voice_until:
            # Speech that stops when the kiosk's voice does was that voice, and is no question.
            if utterance.silence_s >= _BREAK_S:
                utterance.start_again(kept_s=_BREAK_S / 2)
            return
        utterance.advance(now)
        if not utterance.heard_speech:
            if utterance.silence_s >= SILENT_S:  # perhaps nobody meant to wake it
                self._abandon(state.interrupted or Idle(now))
        elif utterance.silence_s >= silence_needed_s(utterance.reply):
            self.end_question(now)

    def _show(self, state: Showing) -> None:
        self._conversation.commit(state.outcome.context)
        self.state = state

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
