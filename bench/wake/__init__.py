"""Fits and measures the wake detector."""
