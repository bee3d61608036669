"""How the names in a database sound."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from firmware_app.knowledge.progress import tracked
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.phonemes import blurred, english_phones, pronunciations, skeleton
from firmware_app.messages import Point
from firmware_app.settings.paths import KB_DIR

_NEARBY_DEGREES = 0.5
_MOST_NEARBY = 10_000
_BATCH = 1000  # names
_MOST_ALIKE = 200


class Sound(NamedTuple):
    """One pronunciation of one name."""

    text: str
    kind: str  # the entity's, or "demonym"
    role: str
    prior: float
    lat: float | None
    lon: float | None
    phones: str
    blurred: str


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


def likeliest_sounds(knowledge: Knowledge, count: int, near: Point | None) -> list[Sound]:
    """The first `count` of each database, and the rest of those around a point."""
    found = _sounds(
        knowledge, "sounds s CROSS JOIN names n CROSS JOIN entities e", "s.rowid <= ?", [count]
    )
    if near:
        found += _sounds(
            knowledge,
            "positions p CROSS JOIN entities e CROSS JOIN names n CROSS JOIN sounds s",
            "p.number = e.number AND north >= ?1 - ?3 AND south <= ?1 + ?3 AND east >= ?2 - ?3"
            f" AND west <= ?2 + ?3 AND s.rowid > ?4 LIMIT {_MOST_NEARBY}",
            [*near, _NEARBY_DEGREES, count],
        )
    return found


def sounds_like(knowledge: Knowledge, phones: Iterable[str], after: int) -> list[Sound]:
    """Past the first `after` of each database, those with the same skeleton as any of these."""
    return _sounds(
        knowledge,
        "sounds s CROSS JOIN names n CROSS JOIN entities e",
        "skeleton IN (SELECT value FROM json_each(?)) AND s.rowid > ?"
        f" ORDER BY length(skeleton) DESC, s.rowid LIMIT {_MOST_ALIKE}",
        [json.dumps([skeleton(each) for each in phones]), after],
    )


def sounds_of(knowledge: Knowledge, entity_ids: Iterable[str]) -> list[Sound]:
    return _sounds(
        knowledge,
        "entities e CROSS JOIN names n CROSS JOIN sounds s",
        "e.id IN (SELECT value FROM json_each(?))",
        [json.dumps(list(entity_ids))],
    )


def _sounds(
    knowledge: Knowledge, tables: str, condition: str, parameters: Sequence[object]
) -> list[Sound]:
    query = (
        "SELECT text, iif(role = 'demonym', role, kind), role, prior, lat, lon, phones, blurred"
        f" FROM {tables} WHERE s.name = n.number AND n.entity = e.number AND {condition}"
    )
    return [
        Sound._make(row)
        for database in knowledge.databases
        for row in database.rows(query, parameters)
    ]
