"""Spells out what a few words point to, on the screen or in the last turn."""

from dataclasses import replace
from string import ascii_lowercase

from firmware_app.language.terms import Terms
from firmware_app.messages import Context
from firmware_app.understanding.words.tagger import Tagger
from firmware_app.understanding.words.tokens import Token, tokenise
from firmware_app.understanding.words.utterance import Mention, Sort

_WORDS_WITH_A_LETTER = 5


class References:
    def __init__(self, terms: Terms, tagger: Tagger) -> None:
        self._tagger = tagger
        self._misheard = {
            text: meant for meant, texts in terms.group("misheard").items() for text in texts
        }
        self._option_words = terms.group("word")["option"]
        the, one = terms.word("word", "one").split()
        self._by_position = [f"{the} {each[0]} {one}" for each in terms.group("ordinal").values()]

    def to_choices(self, tokens: list[Token], context: Context) -> list[Token]:
        """A lone "tree" is choice three. The screen letters a list, so B is the second one."""
        if context.choices and len(tokens) == 1 and tokens[0].word in self._misheard:
            return tokenise(self._misheard[tokens[0].word])
        letters = ascii_lowercase[: len(context.results)] if context.narrowing else ""
        last = tokens[-1].word if tokens else ""
        if len(last) != 1 or last not in letters or len(tokens) > _WORDS_WITH_A_LETTER:
            return tokens
        lead = [each for each in tokens[:-1] if each.word not in self._option_words]
        return [*lead, *tokenise(self._by_position[letters.index(last)])]

    def to_last_name(self, tokens: list[Token], context: Context) -> list[Token]:
        """ "The one in Venezuela" is the last name over again."""
        if not context.request or len(context.request.targets) != 1:
            return tokens
        utterance, target = self._tagger.tag(tokens), context.request.targets[0]
        for mark in utterance.words("one"):
            if target.entities and utterance.part(mark.end, mark.end + 1).says("in", "near"):
                name = [replace(token, capital=True) for token in tokenise(target.said)]
                return [*tokens[: mark.start], *name, *tokens[mark.end :]]
        ranks = utterance.marks("ordinal", "superlative", "comparative")
        if ranks or utterance.says("last", "other", "nearest", "next_one"):
            return tokens
        for one in utterance.marks("number"):
            which = Mention(one.start - 1, one.end, Sort.NAME)
            if one.term.value == "1" and utterance.led_by(which, "the"):
                said = [replace(each, capital=not target.lookup) for each in tokenise(target.said)]
                # "The Japanese one" is the Japanese garden, or Kobe, Japan.
                kept = tokens[which.start : one.start]
                swapped = [*kept, *said] if target.lookup else [*said, *kept]
                return [*tokens[: which.start], *swapped, *tokens[one.end :]]
        return tokens
