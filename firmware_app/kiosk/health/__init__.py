"""Faults, the checks that find them, and what `status` and systemd are told."""
