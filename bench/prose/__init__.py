"""Benchmarks of the answers that are read from prose."""
