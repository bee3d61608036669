"""What a few words are: of which type, what quantity, and whether others say the same."""

import math
import re
from functools import cache
from typing import NamedTuple

from anyascii import anyascii

from firmware_app.language.prose_words import table, word_set
from firmware_app.language.text import words
from firmware_app.messages.prose import Expected

_TOKEN = re.compile(
    r"(?:(?<![\w.])-)?\d{1,3}(?:,\d{3})+(?:\.\d+)?|(?:(?<![\w.])-)?\d+(?:\.\d+)?|[a-z]+2?"
)
_ROUNDING = 0.03  # "1,230 km" is "760 miles"
_SQUARE_METRES_A_KM2 = 1e6


class Quantity(NamedTuple):
    amount: float  # in metres, square kilometres or minutes
    measure: str  # empty for a plain count


def is_of_type(span: str, expected: Expected) -> bool:
    said = words(span)
    if expected in (Expected.PERSON, Expected.PLACE):
        return not all(word.isdigit() for word in said)
    return expected not in (Expected.TIME, Expected.QUANTITY) or could_hold(span, expected)


def could_hold(text: str, expected: Expected) -> bool:
    """Whether it has the look of a time or a quantity, where one is asked for."""
    if expected not in (Expected.TIME, Expected.QUANTITY):
        return False
    signs = word_set(f"signs.{expected}").union(table("numbers"), table("multipliers"))
    return any(map(str.isdigit, text)) or not signs.isdisjoint(words(text))


def quantities(text: str) -> list[Quantity]:
    """Each number with its unit. In "20 to 30 km" both have the unit."""
    tokens = _TOKEN.findall(anyascii(text).lower())
    found: list[Quantity] = []
    amounts: list[float] = []
    for before, token in zip(["", *tokens], tokens, strict=False):
        if token[-1].isdigit() and not token[0].isalpha():
            amounts.append(float(token.replace(",", "")))
        elif token in table("numbers"):
            continues = amounts and (before in table("numbers") or before in table("multipliers"))
            amounts.append(table("numbers")[token] + (amounts.pop() if continues else 0))
        elif token in table("multipliers"):
            amounts.append((amounts.pop() if amounts else 1) * table("multipliers")[token])
        elif token in _units():
            size, measure = _units()[token]
            if before in table("squares.words") and measure == "length":
                size, measure = size**2 / _SQUARE_METRES_A_KM2, "area"
            found += [Quantity(amount * size, measure) for amount in amounts]
            amounts = []
    return found + [Quantity(amount, "") for amount in amounts]


def agree(one: str, other: str) -> bool:
    """The same quantity in any unit, or else the words of one within the other."""
    ours, theirs = quantities(one), quantities(other)
    if ours and theirs and ours[0].measure and theirs[0].measure:
        (amount, measure), (their_amount, their_measure) = ours[0], theirs[0]
        return measure == their_measure and math.isclose(amount, their_amount, rel_tol=_ROUNDING)
    said, their_words = _gist(one, ours), _gist(other, theirs)
    return bool(said and their_words) and (said <= their_words or their_words <= said)


def _gist(text: str, stated: list[Quantity]) -> set[str | float]:
    """Its telling words, with each count as a number however it is written."""
    counts = {each.amount for each in stated if not each.measure}
    said = set(words(text)) - (word_set("stop") - word_set("signs.time"))
    numerals = {word for word in said if counts and could_hold(word, Expected.QUANTITY)}
    return {*counts, *(said - numerals)}


@cache
def _units() -> dict[str, Quantity]:
    return {
        word: Quantity(size, measure)
        for measure, units in table("units").items()
        for spellings, size in units.items()
        for word in spellings.split()
    }
