"""Prose as sentences, and words as the stems that search compares."""

import re
import sqlite3
import textwrap
from functools import cache, lru_cache
from itertools import dropwhile

from firmware_app.language.prose_words import word_set
from firmware_app.language.text import spelling_key

LONGEST_SENTENCE = 700  # characters; a transcript or a list may have no stops at all
WORD = re.compile(r"\w[\w'\u2019&-]*")

_END = re.compile(r"""[.!?]["'\u201d\u2019)]*(?:\[[^\]]{1,20}\])* +(?=["'\u201c\u2018(]?(\w))""")
_ABBREVIATION = re.compile(
    r"\b(?:[A-Z]|[a-z]\.[a-z]|St|Ste|Mt|Ft|Dr|Mrs?|Ms|Prof|Rev|Gen|Col|Capt|Lt|Sr|Jr|No|Ave|Co"
    r"|Pres|Gov|Sen|ca?|approx|vs?|tel|Tel|fl|b|d)$"
)


def split_sentences(paragraph: str) -> list[str]:
    found, start = [], 0
    for end in _END.finditer(paragraph):
        opens = end[1].isupper() or end[1].isdigit()
        if opens and not _ABBREVIATION.search(paragraph, max(end.start() - 8, 0), end.start()):
            found.append(paragraph[start : end.end()].strip())
            start = end.end()
    found.append(paragraph[start:].strip())
    return [
        part
        for each in filter(None, found)
        for part in (textwrap.wrap(each, LONGEST_SENTENCE) if each[LONGEST_SENTENCE:] else [each])
    ]


def names_in(text: str) -> list[str]:
    """Each run of words with capitals, but for a word that only opens a sentence."""
    runs = (run for each in split_sentences(text) for run in _capitalised_runs(each))
    return [name for run in runs if (name := _without_small_words(run))]


def _capitalised_runs(sentence: str) -> list[str]:
    runs: list[list[int]] = []
    for word in WORD.finditer(sentence):
        if word[0][0].isupper():
            if runs and sentence[runs[-1][1] : word.start()] in (" ", ". "):
                runs[-1][1] = word.end()
            else:
                runs.append([word.start(), word.end()])
    return [sentence[start:end] for start, end in runs if start or " " in sentence[start:end]]


def _without_small_words(run: str) -> str:
    """ "In Warsaw's" is "Warsaw"."""
    kept = dropwhile(lambda word: spelling_key(word) in word_set("stop"), run.split())
    return re.sub(r"['\u2019]s?$", "", " ".join(kept))


@lru_cache(maxsize=2048)
def stems(text: str) -> tuple[str, ...]:
    """One for each of `language.text.words`, by SQLite's own Porter stemmer."""
    rows = _stemmer().execute("SELECT token FROM stems WHERE input = ?", (spelling_key(text),))
    return tuple(stem for (stem,) in rows)


@cache
def _stemmer() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", check_same_thread=False, cached_statements=0)
    connection.execute("CREATE VIRTUAL TABLE stems USING fts3tokenize (porter)")
    return connection
