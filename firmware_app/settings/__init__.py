"""Where files live, and what the operator has configured."""
