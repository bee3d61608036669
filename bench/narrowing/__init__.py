"""Narrowing a vague request down, with simulated visitors."""
