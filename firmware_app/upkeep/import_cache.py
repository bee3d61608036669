"""Each source as it was read, so that a change need not read the others again."""

import hashlib
import json
import sqlite3
import zlib
from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime
from io import BytesIO
from pathlib import Path

from firmware_app.importers.reading import Surroundings
from firmware_app.knowledge.database import Database
from firmware_app.knowledge.records import Dataset, Fact, Naming, Prose, Record, Source
from firmware_app.messages import DamagedAssetError, Point
from firmware_app.upkeep.catalogue import Listing
from firmware_app.upkeep.imports import entries_in

_SCHEMA = "CREATE TABLE imports (key TEXT PRIMARY KEY, source TEXT, kept INTEGER, packed BLOB)"


def key_of(listing: Listing, surroundings: Surroundings) -> str:
    """Changes with anything that the result of reading it depends on."""
    zone = str(surroundings.timezone) if listing.has_events else ""
    stated = {key: value for key, value in asdict(listing).items() if key != "unexported"}
    inputs = [stated, zone]
    if listing.file:  # the kiosk's town decides, among other things, which positions look swapped
        inputs.append(surroundings.town.id)
    return hashlib.sha256(json.dumps(inputs).encode()).hexdigest()


def stored_keys(database: Path) -> list[str] | None:
    """Of the sources that it was built from; None if it cannot be used."""
    try:
        return [key for (key,) in Database(database).rows("SELECT key FROM imports ORDER BY rowid")]
    except DamagedAssetError:
        return None


def store(connection: sqlite3.Connection, datasets: dict[str, Dataset]) -> None:
    connection.execute(_SCHEMA)
    for key, dataset in datasets.items():
        packer = zlib.compressobj(1)
        lines = (packer.compress(json.dumps(row).encode() + b"\n") for row in _rows(dataset))
        packed = b"".join(lines) + packer.flush()
        row = (key, dataset.source.name, entries_in(dataset), packed)
        connection.execute("INSERT INTO imports VALUES (?, ?, ?, ?)", row)


def recall(database: Path, key: str) -> Dataset | None:
    try:
        ((packed,),) = Database(database).rows("SELECT packed FROM imports WHERE key = ?", (key,))
        rows = map(json.loads, BytesIO(zlib.decompress(packed)))
    except (DamagedAssetError, ValueError, zlib.error):
        return None
    source, is_map, *cited = next(rows)
    records = [
        Record(
            entity_id,
            kind,
            name,
            Point(*point) if point else None,
            prior,
            [Naming(*each) for each in names],
            {attribute: [Fact(*each) for each in stated] for attribute, stated in facts.items()},
            [(datetime.fromisoformat(a), datetime.fromisoformat(b)) for a, b in times],
            [Prose(*each) for each in passages],
        )
        for (entity_id, kind, name), point, prior, names, facts, times, passages in rows
    ]
    return Dataset(Source(*source), records, tuple(Source(*e) for e in cited), is_map=is_map)


def _rows(dataset: Dataset) -> Iterator[object]:
    yield dataset.source, dataset.is_map, *dataset.cited
    for each in dataset.records:
        times = [(starts.isoformat(), ends.isoformat()) for starts, ends in each.times]
        heading = (each.id, each.kind, each.name)
        yield heading, each.point, each.prior, each.names, each.facts, times, each.passages
