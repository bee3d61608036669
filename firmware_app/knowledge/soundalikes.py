"""Finds a name in prose by its sound, however the recogniser or the visitor spelt it."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from firmware_app.knowledge.database import Database
from firmware_app.language.phonemes import blurred, english_phones, skeleton
from firmware_app.language.text import spelling_key

# A row holds the names of one length, a line to each, so that thousands are read at once.
_SCHEMA = "CREATE TABLE soundalikes (length INTEGER PRIMARY KEY, blurred TEXT, names TEXT)"
_WORD = re.compile(r"(?<![\w'])[^\W\d_]+(?:'[^\W\d_]{2,})?")
_CLAUSE_END = re.compile(r"[.!?;:()\d\n]")
_LONGEST_HEARD, _LONGEST_NAME = 4, 3  # words
_FEWEST_PHONES = 4
_SHORTLIST = 10
_LEAST_SHORTLISTED = 0.6
_LEAST_LIKENESS = 0.7
_DISTINCTIVE = 7  # phones; a shorter word sounds a little like many, so must be nearer
_FOR_SMALL_LETTERS = 2  # everyday words count as that many phones fewer
_FOR_DOUBT = 0.05
_NEARLY_AS_LIKE = 0.08


class _Match(NamedTuple):
    likeness: float
    span: range  # of the question's words
    asked: str
    written: str


def add_soundalikes(connection: sqlite3.Connection, texts: Iterable[tuple[str, bool]]) -> None:
    """Each text with whether it is a transcript. A database with no such names gets no table."""
    names = dict.fromkeys(name for text, spoken in texts for name in _possible_names(text, spoken))
    by_length: dict[int, dict[str, str]] = defaultdict(dict)
    for name in names:
        sound = blurred(english_phones(spelling_key(name)))
        by_length[len(sound)][name] = sound
    if by_length:
        connection.execute(_SCHEMA)
    for length, sounds in by_length.items():
        row = (length, "\n".join(sounds.values()), "\n".join(sounds))
        connection.execute("INSERT INTO soundalikes VALUES (?, ?, ?)", row)


def soundalikes(database: Database, said: Sequence[str]) -> list[tuple[str, str]]:
    """Runs of a question's words, each with a run in the prose that sounds like it; best first.

    A run comes more than once if the name has been written in several ways.
    """
    if not database.rows("SELECT 1 FROM sqlite_master WHERE name = 'soundalikes'"):
        return []
    found = []
    for start, end in _runs(len(said), _LONGEST_NAME):
        asked = " ".join(said[start:end])
        alike = _alike(database, spelling_key(asked))
        found += [_Match(likeness, range(start, end), asked, name) for likeness, name in alike]
    kept: list[_Match] = []
    for match in sorted(found, key=lambda each: (-each.likeness, -len(each.span))):
        if all(_stands_beside(match, better) for better in kept):
            kept.append(match)
    return [(each.asked, each.written) for each in kept]


def _alike(database: Database, key: str) -> Iterator[tuple[float, str]]:
    phones = english_phones(key)
    if len(sound := blurred(phones)) < _FEWEST_PHONES:
        return
    rows = database.rows(
        "SELECT blurred, names FROM soundalikes WHERE length BETWEEN ?1 * ?2 AND ?1 / ?2",
        (len(sound), _LEAST_LIKENESS),
    )
    sounds, names = ("\n".join(row[column] for row in rows).split("\n") for column in (0, 1))
    for _, _, at in process.extract(
        sound,
        sounds,
        scorer=Levenshtein.normalized_similarity,
        limit=_SHORTLIST,
        score_cutoff=_LEAST_SHORTLISTED,
    ):
        theirs = spelling_key(names[at])
        likeness = _likeness(phones, english_phones(theirs))
        doubt = max(_DISTINCTIVE - len(phones), 0) + _FOR_SMALL_LETTERS * names[at].islower()
        if likeness >= _LEAST_LIKENESS + _FOR_DOUBT * doubt and not _share_an_end(key, theirs):
            yield likeness, names[at]


def _possible_names(text: str, spoken: bool) -> Iterator[str]:
    """A writer gives a name capitals. The recogniser may make two everyday words of it."""
    for clause in _CLAUSE_END.split(text):
        found = list(_WORD.finditer(clause))
        capitals = [word[0][0].isupper() for word in found]
        for start, end in _runs(len(found), _LONGEST_HEARD if spoken else _LONGEST_NAME):
            may_be_misheard = any(capitals[start:end]) or end - start == 2
            if may_be_misheard if spoken else all(capitals[start:end]):
                yield clause[found[start].start() : found[end - 1].end()]


def _runs(count: int, longest: int) -> Iterator[tuple[int, int]]:
    for start in range(count):
        yield from ((start, end + 1) for end in range(start, min(start + longest, count)))


def _likeness(phones: str, other: str) -> float:
    """A slip between sounds that are alike costs less than one between any two."""
    pairs = [(blur(phones), blur(other)) for blur in (str, blurred, skeleton)]
    return sum(Levenshtein.normalized_similarity(*pair) for pair in pairs) / len(pairs)


def _share_an_end(asked: str, written: str) -> bool:
    """Else "North Tower" would pass for "South Tower"."""
    ours, theirs = asked.split(), written.split()
    return ours[0] == theirs[0] or ours[-1] == theirs[-1]


def _stands_beside(match: _Match, better: _Match) -> bool:
    if match.span == better.span:
        is_new = not _share_an_end(spelling_key(match.written), spelling_key(better.written))
        return is_new and better.likeness - match.likeness <= _NEARLY_AS_LIKE
    return set(match.span).isdisjoint(better.span)
