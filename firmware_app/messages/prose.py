"""A question put to the prose, and what was read there."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Query:
    question: str


@dataclass(frozen=True)
class Excerpts:
    text: str
