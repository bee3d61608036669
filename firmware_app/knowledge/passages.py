"""Prose, stored by the sentence and searched through FTS4."""

import json
import math
import sqlite3
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from sqlite_fts4 import rank_bm25

from firmware_app.knowledge.database import Database
from firmware_app.knowledge.records import Prose, Source
from firmware_app.knowledge.selecting import ENTITY_COLUMNS, entity_from
from firmware_app.language.sentences import split_sentences, stems
from firmware_app.messages.places import Entity

_MOST_MATCHES = 2500  # rows read for one stem, so that a large library costs no more
_MOST_RANKED = 300  # BM25 runs in Python, at up to 0.1 ms a row
_OWN_SHARE = 0.4  # what a stem adds by standing in the sentence itself


@dataclass(frozen=True)
class Paragraph:
    number: int
    owner: Entity  # a document, or the thing that it describes
    heading: str
    source: str
    date: str
    spoken: bool
    sentences: tuple[str, ...] = field(compare=False)
    stems: tuple[tuple[str, ...], ...] = field(compare=False)  # of each sentence

    @property
    def label(self) -> str:
        return ", ".join(filter(None, (self.owner.name, self.heading)))

    @property
    def passages(self) -> "list[Passage]":
        return [Passage(self, position) for position in range(len(self.sentences))]

    @property
    def label_stems(self) -> tuple[str, ...]:
        return stems(self.label)


class Passage(NamedTuple):
    """One sentence, in its place."""

    paragraph: Paragraph
    position: int

    @property
    def text(self) -> str:
        return self.paragraph.sentences[self.position]

    @property
    def stems(self) -> tuple[str, ...]:
        return self.paragraph.stems[self.position]


def store_prose(
    connection: sqlite3.Connection, number: int, title: str, prose: Prose, source: Source
) -> None:
    paragraph = connection.execute(
        "INSERT INTO paragraphs VALUES (NULL, ?, ?, ?, ?, ?)",
        (number, prose.heading, source.name, source.date, prose.spoken),
    ).lastrowid
    label, before = " ".join(stems(f"{title} {prose.heading}")), ""
    for text in split_sentences(prose.text):
        own = " ".join(stems(text))
        row = connection.execute(
            "INSERT INTO sentences VALUES (NULL, ?, ?, ?)", (paragraph, text, own)
        ).lastrowid
        connection.execute(
            "INSERT INTO passages (docid, own, before, label) VALUES (?, ?, ?, ?)",
            (row, own, before, label),
        )
        before = own


class Library:
    """The prose of one database. Stems are letters and digits alone, so none is an operator."""

    def __init__(self, database: Database) -> None:
        self._rows = database.rows
        self.count = lru_cache(maxsize=512)(self._count)

    @cached_property
    def size(self) -> int:
        return int(self._rows("SELECT coalesce(max(number), 0) FROM sentences")[0][0])

    @cached_property
    def has_transcripts(self) -> bool:
        return bool(self._rows("SELECT 1 FROM paragraphs WHERE spoken LIMIT 1"))

    def search(self, terms: Sequence[Mapping[str, float]], limit: int) -> list[Passage]:
        """The sentences with the most weight of terms. A term is its stems, and their weights."""
        held = sorted((stem for term in terms for stem in term if self.count(stem)), key=self.count)
        scores = Counter[int]()
        for term in terms:
            best: dict[int, float] = {}
            for stem, weight in sorted(term.items(), key=lambda each: each[1]):
                if stem in held:
                    # A common stem is looked for only where the rarest stands too.
                    rarest = held[0] if self.count(stem) > _MOST_MATCHES else ""
                    best |= dict.fromkeys(self._matching(f"{stem} {rarest}"), weight)
                    inside = self._matching(f"own:{stem} {rarest}")
                    best |= dict.fromkeys(inside, weight * (1 + _OWN_SHARE))
            scores.update(best)
        return self._passages([number for number, _ in scores.most_common(limit)])

    def ranked(self, wanted: Iterable[str], *, every: bool) -> list[Passage]:
        """The sentences that are indexed under every stem, or under any, by BM25."""
        rows = self._rows(
            "SELECT docid, matchinfo(passages, 'pcnalx') FROM passages WHERE passages MATCH ?"
            f" LIMIT {_MOST_RANKED}",
            ((" " if every else " OR ").join(wanted),),
        )
        return self._passages([row[0] for row in sorted(rows, key=lambda row: rank_bm25(row[1]))])

    def about(self, entity_id: str) -> list[Passage]:
        """The first sentences of a document or a description, in reading order."""
        return self._passages(self._numbers(entity_id, None, _MOST_RANKED))

    def whole(self, entity_id: str, heading: str | None, most: int) -> list[Passage]:
        """A document, or its section under `heading`. Empty if it has over `most` sentences."""
        numbers = self._numbers(entity_id, heading, most + 1)
        return self._passages(numbers) if len(numbers) <= most else []

    def _numbers(self, entity_id: str, heading: str | None, limit: int) -> list[int]:
        rows = self._rows(
            "SELECT s.number FROM main.entities e CROSS JOIN paragraphs p ON p.entity = e.number"
            " CROSS JOIN sentences s ON s.paragraph = p.number"
            " WHERE e.id = ? AND heading = coalesce(?, heading)"
            " ORDER BY p.number, s.number LIMIT ?",
            (entity_id, heading, limit),
        )
        return [number for (number,) in rows]

    def _count(self, stem: str) -> int:
        query = "SELECT documents FROM passage_stems WHERE term = ? AND col = '*'"
        return next((int(count) for (count,) in self._rows(query, (stem,))), 0)

    def _matching(self, query: str) -> list[int]:
        ((numbers,),) = self._rows(
            "SELECT json_group_array(docid) FROM"
            f" (SELECT docid FROM passages WHERE passages MATCH ? LIMIT {_MOST_MATCHES})",
            (query,),
        )
        found: list[int] = json.loads(numbers)
        return found

    def _passages(self, numbers: Sequence[int]) -> list[Passage]:
        """In the order given, less a hidden place's, which the index still lists."""
        rows = self._rows(
            "SELECT p.number, s.number, s.text, s.stems, heading, source, date, spoken,"
            f" {ENTITY_COLUMNS} FROM paragraphs p CROSS JOIN main.entities e ON e.number = p.entity"
            " CROSS JOIN sentences s ON s.paragraph = p.number WHERE p.number IN"
            " (SELECT paragraph FROM sentences WHERE number IN (SELECT value FROM json_each(?)))"
            " ORDER BY p.number, s.number",
            (json.dumps(numbers),),
        )
        found: dict[int, Passage] = {}
        for paragraph_number, group in groupby(rows, key=lambda row: row[0]):
            own = list(group)
            heading, source, date, spoken, *owner = own[0][4:]
            texts, stemmed = tuple(r[2] for r in own), tuple(tuple(r[3].split()) for r in own)
            paragraph = Paragraph(
                paragraph_number,
                entity_from(owner),
                heading,
                source,
                date,
                bool(spoken),
                texts,
                stemmed,
            )
            found |= {row[1]: Passage(paragraph, position) for position, row in enumerate(own)}
        return [found[number] for number in numbers if number in found]


def rarity(libraries: Sequence[Library], stem: str) -> float:
    """Inverse document frequency. Where a site has little prose, the world's decides."""
    size = sum(each.size for each in libraries)
    return math.log((size + 1) / (sum(each.count(stem) for each in libraries) + 0.5))
