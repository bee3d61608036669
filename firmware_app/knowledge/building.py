"""Writing records to a database, which is built aside, checked and swapped in."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from firmware_app.knowledge.database import SCHEMA_VERSION, is_sound
from firmware_app.knowledge.passages import store_prose
from firmware_app.knowledge.progress import tracked
from firmware_app.knowledge.records import ARTICLE, Dataset, Naming, Record, Source
from firmware_app.knowledge.soundalikes import add_soundalikes
from firmware_app.knowledge.sounds import add_sounds
from firmware_app.language.text import spelling_key
from firmware_app.messages.errors import GuidepostError
from firmware_app.settings.files import replacing
from firmware_app.settings.paths import KB_DIR


def build(path: Path, sources: Iterable[Dataset]) -> None:
    """Replace the database at `path`. On any failure the old one stays as it was."""
    with replacing(path) as draft, writing(draft) as connection:
        fill(connection, sources)


@contextmanager
def writing(draft: Path) -> Iterator[sqlite3.Connection]:
    """A draft needs no journal, since it is thrown away unless it ends whole."""
    try:
        with closing(sqlite3.connect(draft, uri=True)) as connection:
            connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
            yield connection
            connection.commit()
    except sqlite3.DatabaseError as error:
        raise GuidepostError(f"Cannot write in {draft.parent}: {error}.") from error
    if not is_sound(draft):
        raise GuidepostError("The new database failed its check, so the old one was kept.")


def fill(connection: sqlite3.Connection, sources: Iterable[Dataset]) -> None:
    connection.executescript((KB_DIR / "schema.sql").read_text(encoding="utf-8"))
    for dataset in sources:
        cited = {source.name: source for source in (dataset.source, *dataset.cited)}
        connection.executemany("INSERT OR REPLACE INTO sources VALUES (?, ?, ?)", cited.values())
        cited[""] = dataset.source
        for record in tracked(dataset.records, f"Storing {dataset.source.name}"):
            insert(connection, record, cited)
    add_sounds(connection)
    documents = connection.execute(
        "SELECT text, spoken FROM sentences JOIN paragraphs p ON p.number = paragraph"
        " JOIN entities e ON e.number = p.entity WHERE e.kind = ?",
        (ARTICLE,),
    )
    add_soundalikes(connection, documents.fetchall())
    connection.execute("INSERT INTO passages (passages) VALUES ('optimize')")
    connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def insert(connection: sqlite3.Connection, record: Record, cited: dict[str, Source]) -> None:
    lat, lon = record.point or (None, None)
    number = connection.execute(
        "INSERT INTO entities VALUES (NULL, ?, ?, ?, ?, ?, ?)",
        (record.id, record.kind, record.name, lat, lon, round(record.prior, 3)),
    ).lastrowid
    assert number
    if record.point:
        connection.execute(
            "INSERT INTO positions VALUES (?, ?, ?, ?, ?)", (number, lat, lat, lon, lon)
        )
    connection.executemany(
        "INSERT INTO names VALUES (NULL, ?, ?, ?, ?, ?)",
        [(number, text, key, role, language) for key, (text, role, language) in _names(record)],
    )
    connection.executemany(
        "INSERT INTO facts VALUES (?, ?, ?, ?, ?, ?)",
        [
            (number, attribute, position, value, cited[source].name, date or cited[source].date)
            for attribute, facts in record.facts.items()
            for position, (value, source, date) in enumerate(facts)
        ],
    )
    for starts, ends in record.times:
        connection.execute(
            "INSERT INTO events VALUES (?, ?, ?)", (number, starts.isoformat(), ends.isoformat())
        )
    for prose in record.passages:
        store_prose(connection, number, record.name, prose, cited[prose.source])


def _names(record: Record) -> Iterable[tuple[str, Naming]]:
    """Each spelling once, with its key: the shown name, then whole names, then partial ones."""
    if record.kind == ARTICLE:  # a leaflet's title would be a rival to the place that it is about
        return ()
    language = next((name.language for name in record.names if name.text == record.name), "")
    distinct = {spelling_key(record.name): Naming(record.name, "main", language)}
    for name in sorted(record.names, key=lambda name: name.role == "partial"):
        role = "alias" if name.role == "main" else name.role
        distinct.setdefault(spelling_key(name.text), name._replace(role=role))
    distinct.pop("", None)
    return distinct.items()
