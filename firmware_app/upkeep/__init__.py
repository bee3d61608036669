"""Set-up, sources and checks."""
