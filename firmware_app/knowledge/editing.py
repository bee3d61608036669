"""Changes single entities in a draft of the site's database."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path

from firmware_app.knowledge.building import insert
from firmware_app.knowledge.records import Record, Source, Value
from firmware_app.language.phonemes import blurred, english_phones, pronunciations, skeleton
from firmware_app.language.text import spelling_key
from firmware_app.messages.places import Point

HIDDEN = "hidden"  # a kind that nothing searches for


class Editor:
    """An entity of the world is first copied whole, and from then on the copy is the one read."""

    def __init__(self, connection: sqlite3.Connection, world: Path) -> None:
        self._run = connection.execute
        self._connection = connection
        self._run("ATTACH ? AS world", (f"{world.resolve().as_uri()}?mode=ro&immutable=1",))

    def cite(self, source: Source) -> None:
        """Credits the changes that follow."""
        self._source = source
        self._run("INSERT OR IGNORE INTO main.sources VALUES (?, ?, ?)", source)

    def add(self, record: Record) -> None:
        if not self._run("SELECT 1 FROM main.entities WHERE id = ?", (record.id,)).fetchone():
            insert(self._connection, record, {"": self._source})

    def set_fact(self, entity_id: str, attribute: str, values: Sequence[Value]) -> None:
        number, (source, _, date) = self._number(entity_id), self._source
        self._run("DELETE FROM main.facts WHERE entity = ? AND attribute = ?", (number, attribute))
        for position, value in enumerate(values):
            row = (number, attribute, position, value, source, date)
            self._run("INSERT INTO main.facts VALUES (?, ?, ?, ?, ?, ?)", row)

    def add_name(self, entity_id: str, text: str, said: str = "") -> None:
        """`said` is how it sounds, spelt as in English. A name that it has gains that sound."""
        number, key = self._number(entity_id), spelling_key(text)
        self._run(
            "UPDATE main.names SET role = 'alias'"
            " WHERE entity = ? AND key = ? AND role = 'partial'",
            (number, key),
        )
        finding = "SELECT number FROM main.names WHERE entity = ? AND key = ?"
        if not self._run(finding, (number, key)).fetchone():
            self._run(
                "INSERT INTO main.names VALUES (NULL, ?, ?, ?, 'alias', '')", (number, text, key)
            )
        (name,) = self._run(finding, (number, key)).fetchone()
        known = self._run("SELECT phones FROM main.sounds WHERE name = ?", (name,)).fetchall()
        for phones in dict.fromkeys([english_phones(said.lower()), *pronunciations(text, "")]):
            if phones and (phones,) not in known:
                row = (name, phones, blurred(phones), skeleton(phones))
                self._run("INSERT INTO main.sounds VALUES (?, ?, ?, ?)", row)

    def rename(self, entity_id: str, name: str) -> None:
        """The old name still finds it."""
        self.add_name(entity_id, name)
        self._run("UPDATE main.entities SET name = ? WHERE id = ?", (name, entity_id))

    def move(self, entity_id: str, point: Point) -> None:
        number, (lat, lon) = self._number(entity_id), point
        self._run("UPDATE main.entities SET lat = ?, lon = ? WHERE number = ?", (*point, number))
        self._run(
            "REPLACE INTO main.positions VALUES (?, ?, ?, ?, ?)", (number, lat, lat, lon, lon)
        )

    def hide(self, entity_id: str) -> None:
        """Its row stays, since others may refer to it. Leaflets about it alone go too."""
        number = (self._number(entity_id),)
        self._run("UPDATE main.entities SET kind = ? WHERE number = ?", (HIDDEN, *number))
        self._run(
            "DELETE FROM main.sounds WHERE name IN"
            " (SELECT number FROM main.names WHERE entity = ?)",
            number,
        )
        self._run("DELETE FROM main.names WHERE entity = ?", number)
        self._run("DELETE FROM main.events WHERE entity = ?", number)
        self._run("DELETE FROM main.positions WHERE number = ?", number)
        self._run("DELETE FROM main.paragraphs WHERE entity = ?", number)
        self._run(
            "DELETE FROM main.paragraphs WHERE entity IN (SELECT entity FROM main.facts"
            " WHERE attribute = 'about' GROUP BY entity HAVING count(*) = 1 AND value = ?)",
            (entity_id,),
        )

    def _number(self, entity_id: str) -> int:
        found = self._run("SELECT number FROM main.entities WHERE id = ?", (entity_id,)).fetchone()
        return int(found[0]) if found else self._copy(entity_id)

    def _copy(self, entity_id: str) -> int:
        old, *row = self._run("SELECT * FROM world.entities WHERE id = ?", (entity_id,)).fetchone()
        new = self._run("INSERT INTO main.entities VALUES (NULL, ?, ?, ?, ?, ?, ?)", row).lastrowid
        self._run(
            "INSERT INTO main.facts SELECT ?, attribute, position, value, source, date"
            " FROM world.facts WHERE entity = ?",
            (new, old),
        )
        self._run(
            "INSERT INTO main.positions SELECT ?, south, north, west, east"
            " FROM world.positions WHERE number = ?",
            (new, old),
        )
        for name, _, *rest in self._run(
            "SELECT * FROM world.names WHERE entity = ?", (old,)
        ).fetchall():
            copy = self._run("INSERT INTO main.names VALUES (NULL, ?, ?, ?, ?, ?)", (new, *rest))
            self._run(
                "INSERT INTO main.sounds SELECT ?, phones, blurred, skeleton"
                " FROM world.sounds WHERE name = ?",
                (copy.lastrowid, name),
            )
        assert new
        return new
