"""The questions that went unanswered, so that the operator can supply what is missing."""

import json
import logging
import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from firmware_app.guide.conversation import Conversation
from firmware_app.language.text import words
from firmware_app.messages import Context, ReplyKind
from firmware_app.settings.files import replacing
from firmware_app.settings.paths import Paths

_KEPT_FOR = timedelta(days=90)
_MOST_BYTES = 400_000  # past this, the older half goes
_PERSONAL = re.compile(r"\S+@\S+|\d(?:[\d ()./-]*\d){2,}")  # an email address or a long number


@dataclass(frozen=True)
class Unanswered:
    question: str
    count: int
    last: str  # the day; no time is kept


class LoggedConversation(Conversation):
    def __init__(self, paths: Paths, timeout_s: float) -> None:
        self._file, self._logged = log_file(paths), Context().reply
        super().__init__(timeout_s)

    def commit(self, context: Context) -> None:
        super().commit(context)
        reply = context.reply
        if reply and reply is not self._logged and reply.kind is ReplyKind.UNKNOWN:
            self._logged = reply  # a screen that is paged is committed again
            try:
                _note(self._file, _PERSONAL.sub("#", reply.heard))
            except OSError as error:  # a full disk must not cost the visitor the reply
                logging.getLogger(__name__).warning("The log cannot be written: %s", error)


def log_file(paths: Paths) -> Path:
    return paths.home / "unanswered.jsonl"


def unanswered(paths: Paths, idle: frozenset[str]) -> list[Unanswered]:
    """The commonest first. Questions are one if they differ only in `idle` words or in order."""
    groups = defaultdict(list)
    for day, question in _entries(log_file(paths)):
        said = frozenset(words(question))
        groups[said - idle or said].append((day, question))
    found = (Unanswered(each[-1][1], len(each), each[-1][0]) for each in groups.values())
    return sorted(found, key=lambda each: (each.count, each.last), reverse=True)


def _note(file: Path, question: str) -> None:
    with file.open("a+b") as stream:
        stream.write(_line(date.today().isoformat(), question))
        size = stream.tell()
        stream.seek(0)
        has_expired = not _parsed(stream.readline())
    if has_expired or size > _MOST_BYTES:
        entries = _entries(file)
        kept = entries[len(entries) // 2 :] if size > _MOST_BYTES else entries
        with replacing(file) as draft:
            draft.write_bytes(b"".join(_line(*each) for each in kept))


def _line(day: str, question: str) -> bytes:
    return json.dumps([day, question]).encode() + b"\n"


def _entries(file: Path) -> list[tuple[str, str]]:
    lines = file.read_bytes().splitlines() if file.exists() else []
    return [entry for line in lines if (entry := _parsed(line))]


def _parsed(line: bytes) -> tuple[str, str] | None:
    """None if it has expired, or a power cut tore it."""
    try:
        day, question = json.loads(line)
        return (day, str(question)) if date.fromisoformat(day) >= date.today() - _KEPT_FOR else None
    except (ValueError, TypeError):
        return None
