"""Measures and fits the matching of questions to an operator's answers."""
