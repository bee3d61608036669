"""Step 2: finds the names in a question, and what each refers to."""
