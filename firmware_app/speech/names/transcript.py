"""A hypothesis as words that have sounds and places in its text."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from firmware_app.language.phonemes import english_phones, join_phones
from firmware_app.language.text import words
from firmware_app.speech.engine import Hypothesis
from firmware_app.speech.names.alignment import PhoneAligner
from firmware_app.speech.names.language_model import EDGE, START

_WORD = re.compile(r"&|[^\W_]+(?:['.][^\W_]+)*")
_POSSESSIVE = "'s"


@dataclass(frozen=True)
class Word:
    start: int  # in the text
    end: int
    token: str  # for the language model; empty for a possessive ending
    phones: str
    capitalised: bool  # other than at the start of a sentence


class Transcript:
    """Spans are given as word numbers, from `first` up to but not including `last`."""

    def __init__(
        self,
        hypothesis: Hypothesis,
        known_words: Container[str],
        aligner: PhoneAligner | None = None,
    ) -> None:
        self.text = hypothesis.text
        self.log_probability = hypothesis.log_probability
        self.words: list[Word] = []
        for match in _WORD.finditer(self.text):
            start, end = match.span()
            if match[0].endswith(_POSSESSIVE) and _token(match[0]) not in known_words:
                stem = end - len(_POSSESSIVE)
                self.words += [self._word(start, stem), Word(stem, end, "", "z", False)]
            else:
                self.words.append(self._word(start, end))
        self.tokens = [*START, *(word.token for word in self.words if word.token), EDGE]
        self.alignment = aligner.align([word.phones for word in self.words]) if aligner else None
        self.phone_score = self.alignment.score if self.alignment else 0.0

    def phones(self, first: int, last: int) -> str:
        return join_phones(*(word.phones for word in self.words[first:last]))

    def said(self, first: int, last: int) -> str:
        return self.text[self.words[first].start : self.words[last - 1].end] if first < last else ""

    def rewritten(self, changes: Iterable[tuple[int, int, str]]) -> str:
        """The text with each span replaced."""
        text = self.text
        for first, last, name in sorted(changes, reverse=True):
            text = text[: self.words[first].start] + name + text[self.words[last - 1].end :]
        return text

    def counterpart(self, first: int, last: int, other: "Transcript") -> tuple[int, int]:
        """The span of another transcript that covers the same stretch of speech."""
        mine, theirs = ([word.phones for word in each.words] for each in (self, other))
        steps = Levenshtein.opcodes("".join(mine), "".join(theirs))
        boundaries = [len("".join(theirs[:count])) for count in range(len(theirs) + 1)]

        def follow(count: int) -> int:
            if count in (0, len(mine)):
                return count and len(theirs)
            at = len("".join(mine[:count]))
            step = next((step for step in steps if step.src_end >= at), None)
            there = min(step.dest_start + at - step.src_start, step.dest_end) if step else 0
            return min(range(len(boundaries)), key=lambda n: abs(boundaries[n] - there))

        return follow(first), follow(last)

    def _word(self, start: int, end: int) -> Word:
        text, before = self.text[start:end], self.text[:start].rstrip()
        opens_sentence = before[-1:] in ".?!"
        capitalised = text[0].isupper() and not opens_sentence and text.split("'")[0] != "I"
        return Word(start, end, _token(text), english_phones(text), capitalised)


def _token(word: str) -> str:
    return "".join(words(word))
