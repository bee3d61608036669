"""Finds the questions and answers in a document, and leaves "Did you know?" as prose."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from firmware_app.importers.documents.blocks import MINOR, Block, Part
from firmware_app.importers.documents.sections import Section
from firmware_app.importers.reading import entries, word_table
from firmware_app.language.text import spelling_key

_QUESTION = re.compile(r"(?:Q|Question) ?\d{0,3} ?[:.)] *", re.IGNORECASE)
_ANSWER = re.compile(r"(?:A|Answer) ?\d{0,3}(?: ?:|[.)](?= )) *")
_MARKER_WITHIN = re.compile(r" (?=(?:Q|Question|A|Answer) ?\d{0,3}: )")
_NUMBER = re.compile(r"\d{1,3}[.)] +")
_OPENING_QUESTION = re.compile(r"([^.!?]{8,200}\?) +([^?]+)")
_LONGEST_QUESTION = 250  # characters
_LONGEST_ANSWER = 2000  # more than this is a chapter
_LEVEL = MINOR + 1
_IN_A_ROW = 3


def with_question_headings(blocks: Sequence[Block]) -> Iterator[Block]:
    """Makes a heading of each question that is written as a paragraph."""
    run_in = sum(bool(_OPENING_QUESTION.fullmatch(each.text)) for each in blocks)
    runs_in = run_in >= max(2, sum(each.part is not Part.HEADING for each in blocks) / 2)
    asked = False
    for block in blocks:
        is_marked = _QUESTION.match(block.text) or (asked and _ANSWER.match(block.text))
        for text in _MARKER_WITHIN.split(block.text) if is_marked else [block.text]:
            if marker := _QUESTION.match(text):
                question = text[marker.end() :].rstrip("?") + "?"
                yield Block(
                    Part.HEADING, f"Q: {question}", block.level if _heads(block) else _LEVEL
                )
            elif asked and (marker := _ANSWER.match(text)):
                yield Block(Part.PARAGRAPH, text[marker.end() :])
            elif _heads(block) or block.part is Part.TITLE:
                yield block
            elif not asked and text.endswith("?") and len(text) <= _LONGEST_QUESTION:
                yield Block(Part.HEADING, text, _LEVEL)
            elif runs_in and (pair := _OPENING_QUESTION.fullmatch(text)):
                yield from (Block(Part.HEADING, pair[1], _LEVEL), Block(Part.PARAGRAPH, pair[2]))
            else:
                yield block
            asked = text.endswith("?") or bool(_QUESTION.match(text))


def answered(sections: Sequence[Section], title: str) -> list[bool]:
    """Which sections answer a question: those marked or headed so, or among several others."""
    found: list[bool] = []
    mostly = sum(map(_asks, sections)) >= max(2, len(sections) * 0.6)
    for asks, group in groupby(sections, key=_asks):
        run = list(group)
        sure = mostly or len(run) >= _IN_A_ROW
        found += (asks and (sure or _is_announced(each, title)) for each in run)
    return found


def question_of(section: Section) -> str:
    text = section.headings[-1]
    marker = _QUESTION.match(text) or _NUMBER.match(text)
    return text[marker.end() :] if marker else text


def _heads(block: Block) -> bool:
    return block.part is Part.HEADING


def _asks(section: Section) -> bool:
    return (
        bool(section.headings)
        and section.headings[-1].endswith("?")
        and sum(len(each.text) for each in section.blocks) <= _LONGEST_ANSWER
    )


def _is_announced(section: Section, title: str) -> bool:
    above = f" {spelling_key(' '.join([title, *section.headings[:-1]]))} "
    announcing = entries(word_table("document")["questions"])
    return bool(_QUESTION.match(section.headings[-1])) or any(f" {e} " in above for e in announcing)
