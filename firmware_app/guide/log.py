"""The questions that went unanswered, so that the operator can supply what is missing."""

import json
import re
import time
from collections import defaultdict, deque
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from threading import Lock

from firmware_app.language.terms import Terms
from firmware_app.language.text import words
from firmware_app.messages import Context, ReplyKind
from firmware_app.settings.files import replacing
from firmware_app.settings.paths import ENGLISH_DIR, Paths

BATCH = 50  # questions
BATCH_S = 900
MOST_BYTES = 400_000  # past this, the older half goes
KEPT_FOR = timedelta(days=90)
_MOST_AHEAD = timedelta(days=365)  # a clock may be behind; further ahead, the entry's was wrong
_MOST_WAITING = 500  # in memory, while the disk takes none


@dataclass(frozen=True)
class Unanswered:
    question: str
    count: int
    last: str  # the day; no time is kept


class QuestionLog:
    """Holds questions in memory and writes them in batches, to spare the SD card."""

    def __init__(self, paths: Paths) -> None:
        self._file = log_file(paths)
        self._waiting: deque[str] = deque(maxlen=_MOST_WAITING)
        self._waiting_since = 0.0
        self._tidied: date | None = None
        self._writing = Lock()

    def note(self, question: str) -> None:
        if not self._waiting:
            self._waiting_since = time.monotonic()
        self._waiting.append(_personal().sub("#", question))

    def due(self, today: date) -> bool:
        """Each new day counts too, so that questions expire at a kiosk that nobody asks."""
        waited = bool(self._waiting) and time.monotonic() - self._waiting_since >= BATCH_S
        return waited or len(self._waiting) >= BATCH or today != self._tidied

    def write(self, today: date) -> None:
        """After an OSError, the questions are still waiting."""
        with self._writing:
            batch = [_line(today.isoformat(), question) for question in self._waiting.copy()]
            # A write that fails may tear a line, so the next one tidies.
            tidied, self._tidied = self._tidied, None
            size = self._file.stat().st_size if self._file.exists() else 0
            is_tidy = tidied == today and size + sum(map(len, batch)) <= MOST_BYTES
            if (is_tidy or not self._rewrite(batch, today)) and batch:
                with self._file.open("ab") as stream:
                    stream.write(b"".join(batch))
            for _ in batch:
                self._waiting.popleft()
            self._tidied = today

    def _rewrite(self, batch: list[bytes], today: date) -> bool:
        """Writes the whole file, `batch` too, but only if a line must go."""
        lines = _lines(self._file)
        kept = [line for line in lines if _parsed(line, today)] + batch
        while sum(map(len, kept)) > MOST_BYTES:
            del kept[: (len(kept) + 1) // 2]
        if len(kept) == len(lines) + len(batch):
            return False
        with replacing(self._file) as draft:
            draft.write_bytes(b"".join(kept))
        return True


def went_unanswered(before: Context, after: Context) -> bool:
    """A reply that is only repeated does not count again."""
    reply = after.reply
    return reply is not None and reply is not before.reply and reply.kind is ReplyKind.UNKNOWN


def log_file(paths: Paths) -> Path:
    return paths.home / "unanswered.jsonl"


def unanswered(paths: Paths, idle: frozenset[str], today: date | None = None) -> list[Unanswered]:
    """The commonest first. Questions are one if they differ only in `idle` words or in order."""
    groups = defaultdict(list)
    for line in _lines(log_file(paths)):
        if entry := _parsed(line, today or date.today()):
            said = frozenset(words(entry[1]))
            groups[said - idle or said].append(entry)
    found = (Unanswered(each[-1][1], len(each), each[-1][0]) for each in groups.values())
    return sorted(found, key=lambda each: (each.count, each.last), reverse=True)


@cache
def _personal() -> re.Pattern[str]:
    """An email address, any digits, or numbers spelt out one after another."""
    spelt = "|".join(word for each in Terms(ENGLISH_DIR).group("number").values() for word in each)
    run = rf"\b(?:{spelt})(?:[\s,-]+(?:{spelt})\b)+"
    return re.compile(rf"\S+@\S+|\d(?:[\d ()./:,-]*\d)?|{run}", re.IGNORECASE)


def _line(day: str, question: str) -> bytes:
    return json.dumps([day, question]).encode() + b"\n"


def _lines(file: Path) -> list[bytes]:
    return file.read_bytes().splitlines(keepends=True) if file.exists() else []


def _parsed(line: bytes, today: date) -> tuple[str, str] | None:
    """None if it has expired, or a power cut tore it."""
    try:
        day, question = json.loads(line)
        is_live = -_MOST_AHEAD <= today - date.fromisoformat(day) <= KEPT_FOR
    except (ValueError, TypeError):
        return None
    return (day, str(question)) if is_live and line.endswith(b"\n") else None
