"""A folder of articles with its questions.jsonl, loaded into a guide and marked as SQuAD marks."""

import json
import os
import re
import string
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware_app.guide.guide import Guide
from firmware_app.messages import Context, Reply
from firmware_app.messages.prose import Query
from firmware_app.settings.config import ProseSettings, Settings
from firmware_app.settings.paths import Paths
from firmware_app.understanding.prose_queries import read_query
from firmware_app.upkeep.sources import open_knowledge

RIGHT = 0.5  # the F1 from which an answer counts as right


def questions_in(folder: Path) -> list[dict]:
    lines = (folder / "questions.jsonl").read_text(encoding="utf-8").splitlines()
    return [each | {"title": each["title"].replace(",", "")} for each in map(json.loads, lines)]


@contextmanager
def home_with(articles: Iterable[Path]) -> Iterator[Paths]:
    """A new home, with its default sources and these."""
    with TemporaryDirectory() as home:
        command = [Path(sys.executable).with_name("guidepost"), "kb", "add", *articles]
        environment = os.environ | {"GUIDEPOST_HOME": home}
        subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
        yield replace(Paths.resolve(), home=Path(home))


def guide_for(paths: Paths, **prose: object) -> Guide:
    return Guide(paths, Settings(prose=ProseSettings(**prose)), open_knowledge(paths))


def query_of(guide: Guide, question: str) -> Query | None:
    situation = guide.situation(None, clock_trusted=True)
    parse = guide.understander.understand(question, Context(), situation).parse
    return parse and read_query(question, parse, Context())


def mark(reply: Reply, question: dict) -> float:
    """The headline's F1, or where a whole sentence is shown, whether it holds the answer."""
    if reply.marked or not reply.evidence:
        return f1(reply.marked or reply.answer, question["answers"])
    return float(holds(reply.evidence[0].sentence, question["answers"]))


def holds(sentence: str, answers: list[str]) -> bool:
    return any(" ".join(_words(each)) in " ".join(_words(sentence)) for each in answers)


def f1(given: str, answers: list[str]) -> float:
    ours = _words(given)
    shares = (
        2 * (Counter(ours) & Counter(theirs)).total() / max(len(ours) + len(theirs), 1)
        for theirs in map(_words, answers)
    )
    return max(shares, default=0.0)


def _words(text: str) -> list[str]:
    plain = text.lower().translate(str.maketrans("", "", string.punctuation))
    return re.sub(r"\b(?:a|an|the)\b", " ", plain).split()
