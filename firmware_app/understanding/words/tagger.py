"""Finds a language's terms in a question."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from firmware_app.language.terms import Term, Terms
from firmware_app.language.text import words
from firmware_app.understanding.words.tokens import Token
from firmware_app.understanding.words.utterance import Mark, Mention, Sort, Utterance, positions

NEEDS = ("activity", "ailment", "feeling", "goods", "vehicle")
_LONGEST_TERM = 6
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")  # "ummm"
_INITIALS = re.compile(r"\b[A-Z]{2,3}\b")
_SORTS = {"category": Sort.CATEGORY, "cuisine": Sort.ADJECTIVE, "diet": Sort.ADJECTIVE}


class Tagger:
    def __init__(self, terms: Terms) -> None:
        self._terms: dict[tuple[str, ...], list[Term]] = defaultdict(list)
        self.idle: set[str] = set()
        self.stand_ins: dict[str, str] = {}
        for term in terms:
            if term.group == "idle":
                self.idle.update(term.text.split())
            elif term.group == "stand_in":
                self.stand_ins[term.value] = term.text
            elif term.group not in ("sound", "misheard", "capitalised"):
                self._terms[key := tuple(words(term.text))].append(term)
                if _INITIALS.search(term.text):  # a transcript may have "A.T.M."
                    spelt = _INITIALS.sub(lambda found: " ".join(found[0]), term.text)
                    self._terms[tuple(words(spelt))].append(term)
                if term.group == "category" and len(key) == 2:  # "swimmingpool"
                    self._terms[("".join(key),)].append(term)
        self.vocabulary = self.idle.union(*self._terms)
        self._determiners = {
            key[0] for key, found in self._terms.items() if _plays(found, "determiner")
        }
        self._activities = {
            self._outline(key): term
            for key, found in self._terms.items()
            for term in found
            if term.group == "activity" and len(self._outline(key)) > 1
        }

    def tag(self, tokens: Sequence[Token]) -> Utterance:
        marks = [*self._exact(tokens), *self._loose_activities(tokens)]
        marks += _compound_numbers(marks)
        return Utterance(tokens, sorted(marks, key=lambda mark: mark[:2]), (), 0, len(tokens))

    def without_fillers(self, tokens: Sequence[Token]) -> list[Token]:
        """Drops each "um" and stutter, and the pause around one that interrupts a phrase."""
        clipped = [replace(each, word=_DRAWN_OUT.sub(r"\1", each.word)) for each in tokens]
        dropped = positions(self.tag(clipped).words("filler"))
        kept: list[Token] = []
        for index, token in enumerate(tokens):
            if index in dropped or (kept and token.word == kept[-1].word in self._determiners):
                continue
            unfinished = kept and _plays(
                self._terms.get((kept[-1].word,), ()), "determiner", "of", "to", "from", "near"
            )
            joined = unfinished and index - 1 in dropped
            kept.append(replace(token, after_pause=False) if joined else token)
        return kept

    def _exact(self, tokens: Sequence[Token]) -> Iterator[Mark]:
        for start, end in spans(tokens, _LONGEST_TERM):
            key = tuple(token.word for token in tokens[start:end])
            for term in self._terms.get(key, ()):
                yield Mark(start, end, term)
            if end == start + 1 and key[0].isdigit():
                yield Mark(start, end, Term("number", key[0], key[0]))

    def _loose_activities(self, tokens: Sequence[Token]) -> Iterator[Mark]:
        """ "Leave our suitcases" is "leave a suitcase"."""
        for start, end in spans(tokens, _LONGEST_TERM):
            key = [token.word for token in tokens[start:end]]
            term = self._activities.get(self._outline(key))
            if term and self._determiners.isdisjoint((key[0], key[-1])):
                yield Mark(start, end, term)

    def _outline(self, key: Sequence[str]) -> tuple[str, ...]:
        return tuple(word.removesuffix("s") for word in key if word not in self._determiners)


def _compound_numbers(marks: Sequence[Mark]) -> list[Mark]:
    """ "Forty one"."""
    spelt = {m.start: m for m in marks if m.term.group == "number" and not m.term.text.isdigit()}
    return [
        Mark(tens.start, units.end, Term("number", str(whole + part), ""))
        for tens in spelt.values()
        if (units := spelt.get(tens.end))
        and (whole := int(tens.term.value)) in range(20, 100, 10)
        and 0 < (part := int(units.term.value)) < 10
    ]


def spans(tokens: Sequence[Token], longest: int) -> Iterator[tuple[int, int]]:
    for start in range(len(tokens)):
        for end in range(start + 1, min(start + longest, len(tokens)) + 1):
            yield start, end


def term_mentions(utterance: Utterance) -> list[Mention]:
    """Categories, cuisines and diets, unless they are part of a need: "park the car"."""
    found = []
    for start, end, term in utterance.marks(*_SORTS, *NEEDS, "alarm", "compound"):
        tokens = utterance.tokens[start:end]
        if term.group in _SORTS and not any(token.after_pause for token in tokens[1:]):
            plural = term.plural and not tokens[-1].possessive  # "which museum's nearest?"
            sort = Sort.CATEGORIES if plural else _SORTS[term.group]
            found.append(Mention(start, end, sort, terms=(term,)))
    return found


def longest_first(mentions: Sequence[Mention]) -> list[Mention]:
    """The mentions that survive when longer ones, and then earlier in the list, take tokens."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda each: (each.start - each.end, -each.end)):
        if not any(mention.overlaps(other) for other in kept):
            kept.append(mention)
    return sorted(kept, key=lambda each: each.start)


def _plays(terms: Sequence[Term], *roles: str) -> bool:
    return any(term.group == "word" and term.value in roles for term in terms)
