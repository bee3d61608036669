"""Reads a house number as part of its street's name: "12 Shop Street", "Mikonkatu 8 B"."""

import re
from dataclasses import replace

from firmware_app.knowledge.store import Knowledge
from firmware_app.language.terms import Term
from firmware_app.messages import Entity
from firmware_app.understanding.words.utterance import Link, Mark, Mention, Sort, Utterance

_HOUSE_NUMBER = re.compile(r"(\d{1,4})[a-z]?")
_NUMBERS_IN_AN_ADDRESS = re.compile(r"(\d+)(?:\s*[-\u2013]\s*(\d+))?")  # "8", or "9-11"


def with_house_numbers(utterance: Utterance, knowledge: Knowledge) -> Utterance:
    for name in utterance.mentions(Sort.NAME):
        streets = [link for link in name.linked("street") if link.exact]
        if streets and (number := _number_beside(name, utterance)):
            links = tuple(_at_number(link, int(number.term.value), knowledge) for link in streets)
            address = _with_trimmings(replace(name, links=links), number, utterance)
            utterance = utterance.merged(address)
    return utterance


def _number_beside(street: Mention, utterance: Utterance) -> Mark | None:
    """Not one that counts or measures: "Shop Street 5 minutes away"."""
    tokens = utterance.tokens
    for index in (street.end, street.start - 1):
        if not 0 <= index < len(tokens) or tokens[max(index, street.start)].after_pause:
            continue
        beside = utterance.part(index, index + 1)
        after = utterance.part(index + 1, index + 2)
        if after.marks("unit", "duration", "meridiem") or after.says("star"):
            continue
        if after.mentions(Sort.CATEGORIES):
            continue
        if digits := _HOUSE_NUMBER.fullmatch(tokens[index].word):
            return Mark(index, index + 1, Term("number", digits[1], digits[0]))
        if spelt := beside.marks("number"):
            return spelt[0]
    return None


def _with_trimmings(street: Mention, number: Mark, utterance: Utterance) -> Mention:
    """With the number, a "number" before it and a staircase's letter after it."""
    start, end = min(street.start, number.start), max(street.end, number.end)
    start -= utterance.part(start - 1, start).says("option")
    letter = utterance.tokens[end : end + 1]
    if number.end == end and letter and len(letter[0].word) == 1:
        end += not letter[0].after_pause and end + 1 == len(utterance.tokens)
    return replace(street, start=start, end=end, doubtful=False)


def _at_number(street: Link, number: int, knowledge: Knowledge) -> Link:
    """The street's spot where a place has that address. With none known, just the street."""
    for place in knowledge.having("street", street.entity.id, "venue"):
        for address in knowledge.facts(place.id, "address"):
            if place.point and (line := _line_with(number, street.entity, str(address.value))):
                return street._replace(entity=replace(street.entity, name=line, point=place.point))
    return street


def _line_with(number: int, street: Entity, address: str) -> str | None:
    for line in map(str.strip, address.split(",")):
        found = _NUMBERS_IN_AN_ADDRESS.search(line.replace(street.name, ""))
        if found and street.name in line and str(number) in found.groups():
            return line
    return None
