"""Turns a question into the ways that it can be marked up."""

from dataclasses import replace
from itertools import chain

from firmware_app.knowledge.spelling import Spellings
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.terms import Terms
from firmware_app.messages import Context, Site
from firmware_app.understanding.clauses import corrected
from firmware_app.understanding.linking import Linker
from firmware_app.understanding.model import Model
from firmware_app.understanding.narrowing import narrow
from firmware_app.understanding.tagging import Tagger, longest_first, term_mentions
from firmware_app.understanding.times import time_mentions
from firmware_app.understanding.tokens import Token, tokenise
from firmware_app.understanding.typos import Speller
from firmware_app.understanding.utterance import Mention, Sort, Utterance

_MOST_CORRECTIONS = 3


class Reader:
    def __init__(self, knowledge: Knowledge, model: Model, terms: Terms, tagger: Tagger) -> None:
        self._knowledge, self._tagger = knowledge, tagger
        answerable = (
            each["vocabulary"]
            for each in model.intents
            if each.get("act") != "other" and each.get("follows") != "nothing"
        )
        asked = tagger.vocabulary.union(*answerable)
        phrased = asked.union(*(intent["vocabulary"] for intent in model.intents))
        spellings = Spellings(knowledge)
        self._speller = Speller(knowledge, spellings, sorted(asked), phrased.union(model.real))
        self._linker = Linker(
            knowledge,
            spellings,
            terms,
            idle=tagger.idle,
            asked=asked,
            everyday=asked.union(model.everyday),
        )

    def read(self, question: str, context: Context, site: Site, *, typed: bool) -> list[Utterance]:
        """The plainest marking first; then, if it differs, one that takes everyday words for names."""
        tokens = self._tagger.without_fillers(tokenise(question))
        if typed:  # speech has had its names matched by sound, and misspells nothing
            tokens = self._speller.mend(tokens)
        tokens = self._with_namesake(tokens, context)
        markings = self._markings(tokens, site)
        for _ in range(_MOST_CORRECTIONS):
            mended = corrected(markings[0], self._tagger.idle)
            if not mended:
                break
            markings = self._markings(list(mended), site)
        return markings

    def _with_namesake(self, tokens: list[Token], context: Context) -> list[Token]:
        """ "The one in Venezuela" is the last name over again."""
        if not context.request or len(context.request.targets) != 1:
            return tokens
        utterance, target = self._tagger.tag(tokens), context.request.targets[0]
        for mark in utterance.words("one"):
            if target.entities and utterance.part(mark.end, mark.end + 1).says("in"):
                name = [replace(token, capital=True) for token in tokenise(target.said)]
                return [*tokens[: mark.start], *name, *tokens[mark.end :]]
        return tokens

    def _markings(self, tokens: list[Token], site: Site) -> list[Utterance]:
        utterance = self._tagger.tag(tokens)
        terms = [*term_mentions(utterance), *time_mentions(utterance)]
        names = self._linker.mentions(utterance, terms)
        candidates = [*(_with_links(term, names) for term in terms), *names]
        sure = longest_first([each for each in candidates if not each.doubtful])
        bold = longest_first(sorted(candidates, key=lambda each: each.doubtful))
        return [
            narrow(utterance.with_mentions(mentions), self._knowledge, site, self._tagger.idle)
            for mentions in chain([sure], [bold] if bold != sure else [])
        ]


def _with_links(term: Mention, names: list[Mention]) -> Mention:
    """A cuisine that is also a nationality keeps both meanings."""
    same = (
        each
        for each in names
        if (each.start, each.end, each.sort) == (term.start, term.end, Sort.ADJECTIVE)
    )
    return replace(term, links=next(same, term).links)
