"""Full-text search."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlite_fts4 import rank_bm25

from firmware_app.knowledge.database import Database
from firmware_app.language.text import words

_MOST_TERMS = 12
_MOST_RANKED = 60  # ranking runs in Python, at up to 0.1 ms a row


class Passage(NamedTuple):
    entity_id: str
    text: str
    source: str
    date: str
    matched: tuple[str, ...]  # the search terms that it, its heading or its entity's name holds
    score: float  # BM25, higher is better; it orders results and is no confidence


def search(database: Database, terms: Iterable[str]) -> list[Passage]:
    """Passages with every term or, failing that, with as many of the rarest as possible."""
    distinct = list(dict.fromkeys(words(" ".join(terms))))[:_MOST_TERMS]
    counting = "SELECT count(*) FROM passages WHERE terms MATCH ?"
    counts = {term: database.rows(counting, (_all_of([term]),))[0][0] for term in distinct}
    wanted = sorted(filter(counts.get, distinct), key=counts.__getitem__)
    while wanted:
        rows = database.rows(
            "SELECT entity, text, source, date, matchinfo(passages, 'pcnalx') FROM passages"
            f" WHERE terms MATCH ? LIMIT {_MOST_RANKED}",
            (_all_of(wanted),),
        )
        if rows:
            return [
                Passage(entity_id, text, source, date, tuple(wanted), -rank_bm25(matches))
                for entity_id, text, source, date, matches in rows
            ]
        wanted.pop()
    return []


def _all_of(terms: list[str]) -> str:
    """Quoted, so that AND, OR and NEAR are only words."""
    return " ".join(f'"{term}"' for term in terms)
