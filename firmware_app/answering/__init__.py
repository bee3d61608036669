"""From a Request to Findings."""
