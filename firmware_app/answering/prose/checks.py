"""Turns down a span that the reader likes, but that is the answer to some other question."""

import re
from collections.abc import Sequence

from firmware_app.answering.prose.retrieval import kin_of
from firmware_app.answering.prose.spans import is_of_type, quantities
from firmware_app.language.prose_words import table, word_set
from firmware_app.language.sentences import names_in, stems
from firmware_app.language.text import words
from firmware_app.messages.prose import Expected, Query

_COUNTED_WITHIN = 6  # words of the number: "four paintings by Johannes Vermeer"


def could_answer(span: str, sentence: str, query: Query) -> bool:
    asked = words(query.question)
    if not is_of_type(span, query.expected) or _is_of_another_form(asked, span):
        return False
    if "or" not in asked and set(words(span)) - word_set("stop") <= set(asked):
        return False  # it only echoes a question that offers no choice
    if query.expected is Expected.PERSON:
        return not _is_a_former_holder(asked, words(sentence))
    if query.expected is Expected.TIME:
        return not _dates_something_else(span, sentence, query)
    if query.expected is not Expected.QUANTITY:
        return True
    onward = words(sentence[max(sentence.find(span), 0) :])[: len(words(span)) + _COUNTED_WITHIN]
    return not (
        _is_another_dimension(asked, onward[: len(words(span)) + 1], words(sentence))
        or _counts_something_else(asked, onward)
    )


def _is_of_another_form(asked: Sequence[str], span: str) -> bool:
    """ "162 steps" is no height, nor "Sundays" a time of day."""
    question = " ".join(asked)
    return any(
        re.search(form["asks"], question) and not re.search(form["has"], span, re.IGNORECASE)
        for form in table("forms").values()
    )


def _is_a_former_holder(asked: Sequence[str], sentence: Sequence[str]) -> bool:
    """Who was once the mayor is not who is."""
    is_of_today = word_set("present").intersection(asked) and word_set("past").isdisjoint(asked)
    holds_office = not word_set("offices").isdisjoint(asked)
    return bool(is_of_today and holds_office and word_set("present").isdisjoint(sentence))


def _dates_something_else(span: str, sentence: str, query: Query) -> bool:
    """ "A member of NATO, and entered the EC in 1986" does not say when it joined NATO."""
    before, _, clause = sentence.partition(span)[0].rpartition(" and ")
    related = {each for stem in stems(" ".join(query.terms)) for each in kin_of(stem)}
    asked_names = set(names_in(query.question)).intersection(names_in(before))
    is_of_another = bool(names_in(clause)) and clause[:1].islower()
    return bool(asked_names) and is_of_another and related.isdisjoint(stems(clause))


def _is_another_dimension(asked: Sequence[str], phrase: Sequence[str], said: Sequence[str]) -> bool:
    """ "6 km long" is no height. A width or a depth is always called so."""
    dimensions = {name: word_set(f"dimensions.{name}") for name in table("dimensions")}
    wanted = [name for name, each in dimensions.items() if each.intersection(_after("how", asked))]
    if not wanted:
        return False
    own = dimensions.pop(wanted[0])
    if wanted[0] in word_set("always_named"):
        return own.isdisjoint(said)
    return own.isdisjoint(phrase) and any(each.intersection(phrase) for each in dimensions.values())


def _counts_something_else(asked: Sequence[str], onward: Sequence[str]) -> bool:
    """ "65,000 students" is not how many universities."""
    counted = [word for word in _after("many", asked, 3) if word not in word_set("stop")]
    if not counted or "people" in counted:
        return False
    related = {each for stem in stems(" ".join(counted)) for each in kin_of(stem)}
    noun = next((word for word in onward if not quantities(word) and not word.isdigit()), "")
    is_plural = (
        noun.endswith("s")
        and noun not in word_set("stop")
        and not quantities(f"1 {noun}")[0].measure
    )
    return is_plural and related.isdisjoint(stems(" ".join(onward)))


def _after(word: str, said: Sequence[str], count: int = 1) -> Sequence[str]:
    return said[said.index(word) + 1 :][:count] if word in said else ()
