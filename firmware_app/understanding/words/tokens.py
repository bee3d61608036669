"""Splits a question into words, keeping what capitals and punctuation tell."""

import re
from dataclasses import dataclass, replace

from firmware_app.language.text import words

# A stop between digits or straight before a letter ("7.30", "p.m.") ends nothing.
_PIECE = re.compile(
    r"(?P<stop>[?!]|\.(?!\w))|(?P<pause>[,;:](?!\d)|\s[-\u2013\u2014]+\s)|[\w'\u2019`&]+"
)
_LOOSE_ENDING = re.compile(r" (?=(?:n't|'(?:m|s|d|re|ve|ll))\b)")  # "I 'm"
_NUMBER_AND_UNIT = re.compile(r"(?<=\d)(?=(?:[ap]m|k?m|ft)$)")
_INITIAL_LENGTH = 2  # "St." and "p.m." do not end a sentence


@dataclass(frozen=True)
class Token:
    word: str  # in normal form
    text: str  # as written
    capital: bool = False  # has a capital that grammar does not explain
    after_pause: bool = False
    possessive: bool = False


def tokenise(question: str) -> list[Token]:
    tokens: list[Token] = []
    starts_sentence, after_pause = True, False
    for piece in _PIECE.finditer(_LOOSE_ENDING.sub("", question)):
        text = piece.group()
        if piece.lastgroup:
            abbreviated = text == "." and tokens and _is_abbreviation(tokens[-1])
            after_pause |= not abbreviated
            starts_sentence |= piece.lastgroup == "stop" and not abbreviated
            continue
        parts = [part for word in words(text) for part in _NUMBER_AND_UNIT.split(word)]
        for part in parts:
            initials = len(text) == _INITIAL_LENGTH and text.isupper() and not question.isupper()
            capital = initials or (text[0].isupper() and not starts_sentence)
            possessive = len(text) > 2 and text[-2] in "'\u2019`" and text[-1] in "sS"
            shown = text if len(parts) == 1 else part
            tokens.append(Token(part, shown, capital, after_pause, possessive))
            starts_sentence = after_pause = False
    if len(tokens) > 3 and all(token.text[0] == token.text[0].upper() for token in tokens):
        return [replace(token, capital=False) for token in tokens]  # capitals on all mark nothing
    return tokens


def _is_abbreviation(token: Token) -> bool:
    return len(token.word) == 1 or (len(token.word) <= _INITIAL_LENGTH and token.text.istitle())
