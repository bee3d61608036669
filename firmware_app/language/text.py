"""The one normal form in which names and questions are compared."""

import re

from anyascii import anyascii

_WORD = re.compile(r"[a-z0-9]+")


def words(text: str) -> list[str]:
    """Lower-case ASCII words: "Putte's Bar & Café" gives puttes, bar, and, cafe."""
    plain = anyascii(text).lower().replace("'", "").replace("`", "").replace("&", " and ")
    return _WORD.findall(plain)


def spelling_key(text: str) -> str:
    return " ".join(words(text))


def has_phrase(text: str, phrase: str) -> bool:
    """As whole words, in the normal form."""
    return f" {spelling_key(phrase)} " in f" {spelling_key(text)} "
