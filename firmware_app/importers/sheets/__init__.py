"""Anything with rows and columns: places, events, questions and answers, corrections."""
