"""From words and context to a Request."""
