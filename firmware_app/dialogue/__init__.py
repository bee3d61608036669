"""From Findings to a Reply and the next Context."""
