"""The one thread that runs inference, so that the loop never waits for it."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVar

from firmware_app.guide.log import went_unanswered
from firmware_app.kiosk.answerer import Answerer
from firmware_app.kiosk.interaction.own_voice import could_wake
from firmware_app.messages import Context, Reply, Samples, Situation
from firmware_app.neural.interrupts import Interrupt
from firmware_app.neural.memory import release_freed_memory
from firmware_app.screen.pages import Pages
from firmware_app.screen.screens import Screens
from firmware_app.speech.live import LiveText
from firmware_app.speech.wake.detector import Wake, WakeDetector
from firmware_app.speech.wake.phrase import Phrase

T = TypeVar("T")


@dataclass(frozen=True)
class Outcome:
    """A reply that is ready to show, and is not yet part of the conversation."""

    reply: Reply
    context: Context
    pages: Pages
    unanswered: "str | Samples | None" = None  # for the log: nothing from before the press


@dataclass(frozen=True)
class Job(Generic[T]):
    future: Future[T]
    interrupt: Interrupt

    def drop(self) -> None:
        """Frees the worker at once, even from the middle of a model."""
        self.future.cancel()
        self.interrupt.fire()


class Worker:
    """Jobs run in order, and none changes the conversation, so any can be dropped."""

    def __init__(
        self, answerer: Answerer, screens: Screens, at: datetime | None, on_done: Callable[[], None]
    ) -> None:
        self._answerer, self._screens, self._at, self._on_done = answerer, screens, at, on_done
        self._thread = ThreadPoolExecutor(1, "inference")
        self.examples: tuple[str, ...] = ()  # for the idle screen
        self._knowledge = answerer.guide.knowledge
        self._hour: tuple[int, bool] | None = None  # that the examples suit

    def answer(self, question: "str | Samples", context: Context, early: int = 0) -> Job[Outcome]:
        """The first `early` samples were heard before the press."""

        def work() -> Outcome:
            answerer = self._answerer
            reply, after = answerer.guide.turn(question, context, self._situation())
            loggable = question[early:] if early else reply.heard
            unanswered = loggable if went_unanswered(context, after) else None
            return Outcome(reply, after, self._pages(reply, after), unanswered)

        return self._submit(work)

    def choose(self, index: int, context: Context) -> Job[Outcome]:
        def work() -> Outcome:
            answerer = self._answerer
            reply, after = answerer.guide.choose(index, context, self._situation())
            return Outcome(reply, after, self._pages(reply, after, back=True))

        return self._submit(work)

    def follow_up(self, outcome: Outcome) -> None:
        """Once a reply is on the screen: logs it if it went unanswered, and tidies the heap.

        Audio is heard afresh, since the reply's reading may hold words from before the press.
        """
        answerer, question = self._answerer, outcome.unanswered

        def hear(samples: Samples) -> None:
            for reading in answerer.guide.recogniser.hear(samples, Context()).readings[:1]:
                answerer.log.note(reading.text)

        if isinstance(question, str):
            answerer.log.note(question)
        elif question is not None:
            self._submit(lambda: hear(question), urgent=False)
        self._submit(release_freed_memory, urgent=False)

    def start_live_text(self) -> Job[LiveText]:
        return self._submit(lambda: self._answerer.guide.recogniser.live())

    def update_live_text(self, live: Job[LiveText], samples: Samples) -> Job[str]:
        return self._submit(lambda: live.future.result().update(samples))

    def open_wake_detector(self, phrase: Phrase) -> Job[WakeDetector]:
        paths, speech = self._answerer.paths, self._answerer.settings.speech
        return self._submit(lambda: WakeDetector(paths, phrase, speech.threads, speech.model))

    def check_own_voice(self, reply: Reply, phrase: Phrase) -> Job[bool]:
        """Whether reading the reply aloud might wake the kiosk."""
        return self._submit(lambda: could_wake(reply, phrase), urgent=False)

    def listen_for_wake(
        self, detector: Job[WakeDetector], samples: Samples, afresh: bool
    ) -> Job[Wake | None]:
        """After a wake or a dropped job, the next must start `afresh`."""

        def listen() -> Wake | None:
            if afresh:
                detector.future.result().reset()
            return next(detector.future.result().feed(samples), None)

        return self._submit(listen, urgent=False)

    def refresh(self) -> Job[None]:
        return self._submit(self._refresh, urgent=False)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _situation(self) -> Situation:
        # Under an interrupt of its own, so that no dropped job leaves a database half taken up.
        return Interrupt().guard(lambda: self._answerer.situation(self._at))

    def _refresh(self) -> None:
        guide, situation = self._answerer.guide, self._situation()
        swapped = guide.knowledge is not self._knowledge
        hour = situation.now.hour, situation.clock_trusted
        if swapped or hour != self._hour:
            self._knowledge, self._hour = guide.knowledge, hour
            guide.warm_up()
            self.examples = tuple(guide.examples(situation))
            gc.collect()  # closes old databases, whose handles and disk space are held until then
            release_freed_memory()

    def _pages(self, reply: Reply, context: Context, back: bool = False) -> Pages:
        pages = self._answerer.pages(self._screens, reply, context, back)
        pages.frame()  # drawn now, so that at release there is nothing left to do but show it
        return pages

    def _submit(self, work: Callable[[], T], urgent: bool = True) -> Job[T]:
        interrupt = Interrupt()
        future = self._thread.submit(interrupt.guard, work)
        if urgent:
            future.add_done_callback(lambda _: self._on_done())
        return Job(future, interrupt)
