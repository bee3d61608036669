"""Finds a name in a transcript by its sound, however the recogniser spelt it."""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from firmware_app.knowledge.database import Database
from firmware_app.language.phonemes import blurred, english_phones, skeleton
from firmware_app.language.text import spelling_key

_SCHEMA = """CREATE TABLE soundalikes (
    key TEXT PRIMARY KEY, text TEXT NOT NULL, phones TEXT NOT NULL, blurred TEXT NOT NULL
) WITHOUT ROWID"""
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]{2,})?")
_CLAUSE_END = re.compile(r"[.!?;:\d]")
_LONGEST_HEARD, _LONGEST_ASKED = 4, 3  # words
_FEWEST_PHONES = 4
_SHORTLIST = 10
_LEAST_LIKENESS = 0.7


def add_soundalikes(connection: sqlite3.Connection, transcripts: Iterable[str]) -> None:
    """A database with no transcript gets no table."""
    spans = {spelling_key(span): span for text in transcripts for span in _possible_names(text)}
    if spans:
        connection.execute(_SCHEMA)
    for key, span in spans.items():
        phones = english_phones(key)
        connection.execute(
            "INSERT INTO soundalikes VALUES (?, ?, ?, ?)", (key, span, phones, blurred(phones))
        )


def soundalikes(database: Database, said: Sequence[str]) -> list[tuple[str, str]]:
    """Runs of a question's words, each with a run in a transcript that sounds like it."""
    if not database.rows("SELECT 1 FROM sqlite_master WHERE name = 'soundalikes'"):
        return []
    rows = database.rows("SELECT key, text, phones, blurred FROM soundalikes")
    keys, sounds = {row[0] for row in rows}, [row[3] for row in rows]
    found = []
    for start, end in _runs(len(said), _LONGEST_ASKED):
        asked = " ".join(said[start:end])
        phones = english_phones(key := spelling_key(asked))
        if key in keys or len(phones) < _FEWEST_PHONES:
            continue
        for _, _, at in process.extract(
            blurred(phones), sounds, scorer=Levenshtein.normalized_similarity, limit=_SHORTLIST
        ):
            heard_key, heard, heard_phones, _ = rows[at]
            likeness = _likeness(phones, heard_phones)
            if likeness >= _LEAST_LIKENESS and not _share_an_end(key, heard_key):
                found.append((likeness, range(start, end), asked, heard))
    return list(_best_apart(found))


def _possible_names(text: str) -> Iterator[str]:
    """The recogniser gives a capital to some part of a name that it does not know."""
    for clause in _CLAUSE_END.split(text):
        found = list(_WORD.finditer(clause))
        for start, end in _runs(len(found), _LONGEST_HEARD):
            if any(word[0][0].isupper() for word in found[start:end]):
                yield clause[found[start].start() : found[end - 1].end()]


def _runs(count: int, longest: int) -> Iterator[tuple[int, int]]:
    for start in range(count):
        yield from ((start, end + 1) for end in range(start, min(start + longest, count)))


def _likeness(phones: str, other: str) -> float:
    """A slip between sounds that are alike costs less than one between any two."""
    pairs = [(blur(phones), blur(other)) for blur in (str, blurred, skeleton)]
    return sum(Levenshtein.normalized_similarity(*pair) for pair in pairs) / len(pairs)


def _share_an_end(asked: str, heard: str) -> bool:
    """Else "North Tower" would pass for "South Tower"."""
    ours, theirs = asked.split(), heard.split()
    return ours[0] == theirs[0] or ours[-1] == theirs[-1]


def _best_apart(found: list[tuple[float, range, str, str]]) -> Iterator[tuple[str, str]]:
    taken: set[int] = set()
    for _, span, asked, heard in sorted(found, key=lambda each: -each[0]):
        if taken.isdisjoint(span):
            taken.update(span)
            yield asked, heard
