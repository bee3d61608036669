"""The SQLite store: its records, its atomic builds and its lookups."""
