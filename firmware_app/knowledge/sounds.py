"""How the names in a database sound."""

import sqlite3

from firmware_app.language.phonemes import pronunciations
from firmware_app.settings.paths import KB_DIR


def add_sounds(connection: sqlite3.Connection) -> None:
    """Works out the pronunciations of every name."""
    connection.execute((KB_DIR / "sounds.sql").read_text())
    names = connection.execute("SELECT number, text, language FROM names ORDER BY language")
    connection.executemany(
        "INSERT INTO sounds VALUES (?, ?)",
        [
            (number, sound)
            for number, text, language in names
            for sound in pronunciations(text, language)
        ],
    )
