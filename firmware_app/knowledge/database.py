"""One database file, open for reading."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from firmware_app.messages.errors import DamagedAssetError

SCHEMA_VERSION = 2


class Database:
    """Files are replaced whole and never changed, so readers need no locks."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._opened_as = self._identity()
        uri = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
        try:
            self.connection = sqlite3.connect(uri, uri=True, check_same_thread=False)
        except sqlite3.DatabaseError as error:
            raise DamagedAssetError(path) from error
        # An empty file is a valid database, of version 0.
        if self.rows("PRAGMA user_version") != [(SCHEMA_VERSION,)]:
            raise DamagedAssetError(path)

    def withdraw(self, ids: Sequence[str]) -> None:
        """Hides entities from every query: a temporary view stands before the table."""
        self.rows("PRAGMA temp_store = MEMORY")
        self.rows("CREATE TEMP TABLE withdrawn (id TEXT PRIMARY KEY)")
        self.connection.executemany("INSERT INTO withdrawn VALUES (?)", ((each,) for each in ids))
        self.connection.commit()
        self.rows(
            "CREATE TEMP VIEW entities AS SELECT * FROM main.entities WHERE +id NOT IN withdrawn"
        )

    def rows(self, query: str, parameters: Sequence[object] = ()) -> list[Any]:
        try:
            return self.connection.execute(query, parameters).fetchall()
        except sqlite3.DatabaseError as error:
            raise DamagedAssetError(self.path) from error

    @property
    def replaced(self) -> bool:
        return self._identity() != self._opened_as

    def _identity(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return None
        return status.st_ino, status.st_mtime_ns


def is_sound(path: Path) -> bool:
    """Whether the file is a whole database of this version. Reads all of it."""
    try:
        # Table by table, leaving out the virtual ones but not their storage: SQLite 3.46 calls
        # any FTS4 index without content unsound.
        verdicts = Database(path).rows(
            "SELECT DISTINCT quick_check FROM sqlite_schema AS t, pragma_quick_check(t.name)"
            " WHERE t.type = 'table' AND t.rootpage"
        )
        return verdicts == [("ok",)]
    except DamagedAssetError:
        return False
