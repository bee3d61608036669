"""One module per file format, all yielding the same records."""
