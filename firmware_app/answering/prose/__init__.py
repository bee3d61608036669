"""Answers read from prose, with the sentence that bears them out."""
