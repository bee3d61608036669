"""Whisper as int8 graphs, made fast on short audio."""
