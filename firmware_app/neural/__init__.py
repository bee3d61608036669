"""Fetching weights, and building and opening int8 graphs."""
