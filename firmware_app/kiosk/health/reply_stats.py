"""What `status` reports of the replies. It holds no words."""

from collections import Counter, deque
from statistics import median

from firmware_app.messages import ReplyKind

_RECENT = 200


class ReplyStats:
    def __init__(self) -> None:
        self._counts = Counter(dict.fromkeys(ReplyKind, 0))
        self._latencies_ms: deque[int] = deque(maxlen=_RECENT)

    def add(self, kind: ReplyKind, latency_s: float) -> None:
        self._counts[kind] += 1
        self._latencies_ms.append(round(1000 * latency_s))

    def as_json(self) -> dict[str, object]:
        recent = self._latencies_ms.copy()
        latency = {"median": round(median(recent)), "worst": max(recent)} if recent else None
        return {"counts": dict(self._counts), "latency_ms": latency}
