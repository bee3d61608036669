"""How the names in a database sound."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from firmware_app.knowledge.progress import tracked
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.phonemes import blurred, english_phones, pronunciations, skeleton
from firmware_app.messages import Point
from firmware_app.settings.paths import KB_DIR

_NEARBY_DEGREES = 0.5
_MOST_NEARBY = 10_000
_BATCH = 1000  # names
_MOST_ALIKE = 200
_PAGE = 5000  # sounds that are Python objects at any one time
_TYPES = "TTTdTTdd"  # of the columns selected: numpy's strings and doubles
_BY_SOUND = "sounds s CROSS JOIN names n CROSS JOIN entities e"


class Sound(NamedTuple):
    """One pronunciation of one name."""

    text: str
    kind: str  # the entity's, or "demonym"
    role: str
    prior: float
    phones: str


class Sounds(NamedTuple):
    """Many, as columns, which take a sixth of the memory. The first five are those of `Sound`."""

    text: NDArray[Any]
    kind: NDArray[Any]
    role: NDArray[Any]
    prior: NDArray[np.float64]
    phones: NDArray[Any]
    blurred: NDArray[Any]
    lat: NDArray[np.float64]  # NaN if it has no position
    lon: NDArray[np.float64]
    namesake: NDArray[np.int64]  # equal for those that differ in nothing that is heard or shown

    def only(self, numbers: NDArray[np.int64]) -> "Sounds":
        return Sounds._make(column[numbers] for column in self)

    def rows(self, numbers: NDArray[np.int64] | slice = slice(None)) -> list[Sound]:
        columns = self[: len(Sound._fields)]
        return list(map(Sound, *(column[numbers].tolist() for column in columns)))


def add_sounds(connection: sqlite3.Connection) -> None:
    """Works out the pronunciations of every name in a database that is being built."""
    connection.executescript((KB_DIR / "sounds.sql").read_text(encoding="utf-8"))
    names = connection.execute(
        "SELECT n.number, text, language FROM names n JOIN entities e ON e.number = n.entity"
        " ORDER BY prior DESC"
    )
    (count,) = connection.execute("SELECT count(*) FROM names").fetchone()
    for _ in tracked(range(0, count, _BATCH), "Learning to hear the names", each=_BATCH):
        batch = names.fetchmany(_BATCH)
        for _, text, _ in batch:  # English first, which is cached, so the voice seldom changes
            english_phones(text)
        rows = [
            (number, phones, blurred(phones), skeleton(phones))
            for number, text, language in batch
            for phones in pronunciations(text, language)
        ]
        connection.executemany("INSERT INTO sounds VALUES (?, ?, ?, ?)", rows)


def likeliest_sounds(knowledge: Knowledge, count: int, near: Point | None) -> Sounds:
    """The first `count` of each database, and the rest of those around a point."""
    pages = [
        _select(knowledge, _BY_SOUND, "s.rowid BETWEEN ? AND ?", [n + 1, min(n + _PAGE, count)])
        for n in range(0, count, _PAGE)
    ]
    if near:
        nearby = _select(
            knowledge,
            "positions p CROSS JOIN entities e CROSS JOIN names n CROSS JOIN sounds s",
            "p.number = e.number AND north >= ?1 - ?3 AND south <= ?1 + ?3 AND east >= ?2 - ?3"
            f" AND west <= ?2 + ?3 AND s.rowid > ?4 LIMIT {_MOST_NEARBY}",
            [*near, _NEARBY_DEGREES, count],
        )
        pages.append(nearby)
    return Sounds(*map(np.concatenate, zip(*pages, strict=True)))


def sounds_like(knowledge: Knowledge, phones: Iterable[str], after: int) -> Sounds:
    """Past the first `after` of each database, those with the same skeleton as any of these."""
    return _select(
        knowledge,
        _BY_SOUND,
        "skeleton IN (SELECT value FROM json_each(?)) AND s.rowid > ?"
        f" ORDER BY length(skeleton) DESC, s.rowid LIMIT {_MOST_ALIKE}",
        [json.dumps([skeleton(each) for each in phones]), after],
    )


def sounds_of(knowledge: Knowledge, entity_ids: Iterable[str]) -> list[Sound]:
    return _select(
        knowledge,
        "entities e CROSS JOIN names n CROSS JOIN sounds s",
        "e.id IN (SELECT value FROM json_each(?))",
        [json.dumps(list(entity_ids))],
    ).rows()


def _select(
    knowledge: Knowledge, tables: str, condition: str, parameters: Sequence[object]
) -> Sounds:
    query = (
        "SELECT text, iif(role = 'demonym', role, kind), role, prior, phones, blurred, lat, lon"
        f" FROM {tables} WHERE s.name = n.number AND n.entity = e.number AND {condition}"
    )
    rows = [row for database in knowledge.databases for row in database.rows(query, parameters)]
    columns = list(zip(*rows, strict=True)) or [()] * len(_TYPES)
    namesakes = [hash((text, kind, phones)) for text, kind, _, _, phones, *_ in rows]
    return Sounds._make([*map(np.array, columns, _TYPES), np.array(namesakes, np.int64)])
