"""A PDF holds only letters at positions: they become lines, then columns, then paragraphs."""
