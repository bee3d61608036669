"""Keeps one visitor's context, and forgets it when they have gone."""

import time
from collections.abc import Callable

from firmware_app.messages import Context


class Conversation:
    def __init__(self, timeout_s: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._timeout_s, self._clock = timeout_s, clock
        self.reset()

    @property
    def context(self) -> Context:
        if self._clock() - self._spoken_at > self._timeout_s:
            self.reset()
        return self._context

    def commit(self, context: Context) -> None:
        self._context, self._spoken_at = context, self._clock()

    def reset(self) -> None:
        self.commit(Context())
