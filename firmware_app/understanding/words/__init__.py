"""Step 1: splits a question into words and clauses, and marks its terms and times."""
