"""Wakes to any typed phrase, with no training."""
