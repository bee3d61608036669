"""Limits a rate, and lets a short burst through."""

import threading
from time import monotonic


class RateLimit:
    def __init__(self, per_s: float, burst: float) -> None:
        self._per_s, self._burst = per_s, burst
        self._left, self._counted = burst, monotonic()
        self._lock = threading.Lock()

    def take(self, amount: float = 1) -> bool:
        with self._lock:
            now = monotonic()
            self._left = min(self._left + (now - self._counted) * self._per_s, self._burst)
            self._counted = now
            if enough := self._left >= amount:
                self._left -= amount
            return enough
