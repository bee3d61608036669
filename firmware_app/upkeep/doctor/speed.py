"""Asks aloud, times the answer, and says which models suit this computer."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from firmware_app.answering.prose.reading import PassageReader
from firmware_app.guide.guide import Guide
from firmware_app.messages import Context, ReplyKind, Samples
from firmware_app.settings.config import Settings
from firmware_app.settings.paths import Paths
from firmware_app.settings.values import WHISPER_SIZES
from firmware_app.speech.voice import Voice
from firmware_app.upkeep.doctor.host import SET_UP
from firmware_app.upkeep.doctor.verdict import Result, Verdict
from firmware_app.upkeep.sources import open_knowledge

# Every home has the world. The first question also loads the models, so it is never the quicker.
_QUESTIONS = (
    "Excuse me, could you tell me the capital of Spain?",
    "Excuse me, could you tell me the capital of France?",
)
_ASKED = "When was the tower finished?"
_PASSAGE = "The tower was begun in 1402, burnt down twice, and was finished in 1511. " * 3
_RERANKED, _READ = 8, 3  # passages, as for the slowest question of a leaflet
_SLOWEST_BASE_MS, _SLOWEST_READER_MS = 500, 1500
_SMALL_BOARD_MIB = 800


@dataclass(frozen=True)
class Speed:
    base_ms: int  # a spoken question, with Whisper base
    reader_ms: int | None  # None if there is no reader
    memory_mib: int

    @property
    def speech_model(self) -> str:
        return "base" if self.base_ms <= _SLOWEST_BASE_MS and self._has_room else "tiny"

    @property
    def prose_reader(self) -> bool:
        return (self.reader_ms or 0) <= _SLOWEST_READER_MS and self._has_room

    @property
    def _has_room(self) -> bool:
        return self.memory_mib >= _SMALL_BOARD_MIB

    def changes_to(self, settings: Settings) -> list[str]:
        """An operator's own speech model, or a reader that they turned off, is their choice."""
        changes = []
        if settings.speech.model in WHISPER_SIZES and settings.speech.model != self.speech_model:
            changes.append(f"speech.model {self.speech_model}")
        if settings.prose.reader and not self.prose_reader:
            changes.append("prose.reader false")
        return [f"`guidepost config set {change}`" for change in changes]


def check_question(paths: Paths, settings: Settings) -> Verdict:
    questions = list(map(Voice(paths).say, _QUESTIONS))
    answered, ms = _ask(paths, settings, questions)
    if not answered:
        remedy = SET_UP if settings.speech.model in WHISPER_SIZES else "Try another speech.model."
        return Verdict(Result.FAILED, f"It could not answer {_QUESTIONS[-1]!r}", remedy)
    base = replace(settings, speech=replace(settings.speech, model="base"))
    speed = Speed(
        base_ms=ms if base == settings else _ask(paths, base, questions)[1],
        reader_ms=_time_reader(paths),
        memory_mib=os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2**20,
    )
    advice = {"speech_model": speed.speech_model, "prose_reader": speed.prose_reader}
    figures = {"ms": ms} | vars(speed) | advice
    found = (
        f"A spoken question took {ms} ms with {settings.speech.model}. This computer suits "
        f"{speed.speech_model}, with the prose reader {'on' if speed.prose_reader else 'off'}."
    )
    if changes := speed.changes_to(settings):
        return Verdict(Result.WARNING, found, f"Run {' and '.join(changes)}.", figures)
    return Verdict(Result.OK, found, figures=figures)


def _ask(paths: Paths, settings: Settings, questions: list[Samples]) -> tuple[bool, int]:
    guide = Guide(paths, settings, open_knowledge(paths))
    situation, replies = guide.situation(None, clock_trusted=False), []

    def ask(question: Samples) -> None:
        replies.append(guide.turn(question, Context(), situation)[0])

    ms = min(_ms(partial(ask, question)) for question in questions)
    return any(reply.kind is ReplyKind.ANSWER for reply in replies), ms


def _time_reader(paths: Paths) -> int | None:
    if not (paths.built / "prose").exists():
        return None
    reader = PassageReader(paths)
    reader.load()
    reranking = _ms(partial(reader.reranker.scores, _ASKED, [_PASSAGE] * _RERANKED))
    return reranking + _READ * _ms(lambda: list(reader.span_reader.spans(_ASKED, _PASSAGE, 0)))


def _ms(work: Callable[[], object]) -> int:
    started = time.perf_counter()
    work()
    return round(1000 * (time.perf_counter() - started))
