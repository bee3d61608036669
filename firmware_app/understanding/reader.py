"""Marks a question up with its terms and names."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from firmware_app.knowledge.spelling import LOCAL_KINDS, Spellings
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.terms import Terms
from firmware_app.messages import Context, Site
from firmware_app.understanding.intents.model import Model
from firmware_app.understanding.names.linker import Linker, Vocabulary
from firmware_app.understanding.names.qualifiers import qualified
from firmware_app.understanding.names.translations import by_kindred_word
from firmware_app.understanding.words.clauses import corrected
from firmware_app.understanding.words.references import References
from firmware_app.understanding.words.tagger import Tagger, longest_first, term_mentions
from firmware_app.understanding.words.times import time_mentions
from firmware_app.understanding.words.tokens import Token, tokenise
from firmware_app.understanding.words.typos import Speller
from firmware_app.understanding.words.utterance import Mention, Sort, Utterance, positions

_MOST_CORRECTIONS = 3
_INITIALS = 2  # letters


@dataclass(frozen=True)
class Markup:
    plain: Utterance  # with only the mentions that are beyond doubt
    bare: Utterance
    candidates: Sequence[Mention]


class Reader:
    def __init__(self, knowledge: Knowledge, model: Model, terms: Terms, tagger: Tagger) -> None:
        self._knowledge, self._tagger = knowledge, tagger
        asked = tagger.vocabulary | _words_of(
            each
            for each in model.intents
            if each.get("act") != "other" and each.get("follows") != "nothing"
        )
        real = asked.union(model.real, _words_of(model.intents))
        words = Vocabulary(tagger.idle, asked, everyday=asked.union(model.everyday))
        self._references = References(terms, tagger)
        self._asking = _words_of(e for e in model.intents if "attribute" in e) - tagger.idle
        calling = _words_of(each for each in model.intents if each.get("act") == "emergency")
        self._urgent = calling - self._asking - tagger.idle
        self._everyday = words.everyday
        self.real_words = real
        self._spellings = Spellings(knowledge)
        self._speller = Speller(
            knowledge, self._spellings, sorted(asked), real, terms.group("sound"), tagger.idle
        )
        self._linker = Linker(knowledge, self._spellings, terms, words)

    def read(self, question: str, context: Context, site: Site, *, typed: bool) -> Markup:
        tokens = self._tagger.without_fillers(tokenise(question))
        tokens = self._references.to_choices(tokens, context)
        if typed:  # speech has had its names matched by sound, and misspells nothing
            tokens = self._speller.mend(tokens)
        else:  # but it gives capitals to a "Phone" or an "Open" at random
            tokens = [replace(t, capital=t.capital and t.word not in self._asking) for t in tokens]
        tokens = self._references.to_last_name(self._without_emphasis(tokens), context)
        markup = self.mark_up(tokens, site, typed=typed)
        for _ in range(_MOST_CORRECTIONS):
            mended = corrected(markup.plain, self._tagger.idle)
            if not mended:
                break
            markup = self.mark_up(mended, site, typed=typed)
        return markup

    def bolder(self, markup: Markup, explained: Collection[str], site: Site) -> Utterance | None:
        """With everyday words taken for names, where the plain reading has no use for them."""
        tokens, idle = markup.bare.tokens, self._tagger.idle
        free = {i for i, t in enumerate(tokens) if t.word not in explained and t.word not in idle}
        kinds = positions(markup.bare.marks("kind"))  # "the sea" and "the old town" name no bar
        loose = (free - positions(markup.candidates)) | kinds
        asking = {index for index in free if tokens[index].word in self._asking}
        joiners = {mark.start for mark in markup.bare.words("and", "of")}

        def may_be_meant(name: Mention) -> bool:
            if name.links[0].exact and (name.length > 1 or name.linked("city")):
                return True
            # Half of an unknown name is no evidence: "the Dog and Duck" is not the Dog and Bone.
            beside = {
                name.start - 1 - (name.start - 1 in joiners),
                name.end + (name.end in joiners),
            }
            beside -= asking if name.length > 1 else set()  # "shaking fever address"
            inside = positions([name]) - kinds
            return bool(inside & free) and (name.links[0].exact or not beside & loose)

        doubtful = [each for each in markup.candidates if each.doubtful and may_be_meant(each)]
        if not doubtful:
            return None
        sure = [each for each in markup.candidates if not each.doubtful]
        bold = self._narrowed(markup.bare, [*sure, *doubtful], site)
        taken = [each for each in bold.mentions() if each not in markup.plain.mentions()]
        return (
            bold if taken and all(each.links for each in taken if each.sort is Sort.NAME) else None
        )

    def _without_emphasis(self, tokens: list[Token]) -> list[Token]:
        """The one capital in "my friend is Bleeding" makes no name."""
        capitals = {index for index, token in enumerate(tokens) if token.capital}
        return [
            replace(token, capital=False)
            if token.word in self._urgent and capitals.isdisjoint((index - 1, index + 1))
            else token
            for index, token in enumerate(tokens)
        ]

    def mark_up(self, tokens: Sequence[Token], site: Site, *, typed: bool) -> Markup:
        bare = self._tagger.tag(tokens)
        terms = [*term_mentions(bare), *time_mentions(bare)]
        names = self._linker.mentions(bare, terms, site.point)
        names = [each for each in names if typed or not self._is_a_chance_match(each, tokens)]
        idle = self._tagger.idle
        kindred = (
            by_kindred_word(term, bare, self._knowledge, self._spellings, site, idle)
            for term in terms
        )
        translated = [each for each in kindred if each]
        names = [
            replace(each, doubtful=False)
            if _is_listed(each, names, bare) or _narrows(each, [*names, *translated])
            else each
            for each in names
        ]
        sure = [each for each in names if not each.doubtful and each.sort is Sort.NAME]
        candidates = [
            *(each for each in translated if not any(name.covers(each) for name in sure)),
            *(_with_links(term, names) for term in terms),
            *names,
        ]
        plain = self._narrowed(bare, [each for each in candidates if not each.doubtful], site)
        return Markup(plain, bare, candidates)

    def _is_a_chance_match(self, name: Mention, tokens: Sequence[Token]) -> bool:
        """A garbled name comes out as everyday words, and some shop is sure to have one of them."""
        word = tokens[name.start].word
        plain = word in self._everyday or len(word) <= _INITIALS
        part_of_a_word = name.linked(*LOCAL_KINDS) and not self._spellings.is_local_word(word)
        weak = plain or bool(part_of_a_word)
        return name.length == 1 and weak and not any(link.exact for link in name.links)

    def _narrowed(self, bare: Utterance, mentions: Sequence[Mention], site: Site) -> Utterance:
        marked = bare.with_mentions(longest_first(mentions))
        return qualified(marked, self._knowledge, site, self._tagger.idle)


def _words_of(intents: Iterable[Mapping[str, Any]]) -> set[str]:
    return {word for each in intents for word in each["vocabulary"]}


def _narrows(name: Mention, names: list[Mention]) -> bool:
    """Whether it adds words to a sure name that pick among its bearers: "folk art museum"."""
    return any(
        name.covers(other)
        and not other.doubtful
        and name.links[0].entity in (link.entity for link in other.links)
        for other in names
    )


def _is_listed(name: Mention, names: list[Mention], utterance: Utterance) -> bool:
    """One shop's name vouches for the next: "Lush and Office"."""

    def is_shop(each: Mention) -> bool:
        return (each.links[0].exact or not each.doubtful) and each.links[0].entity.kind == "venue"

    joiners = {mark.start for mark in utterance.words("and", "or")}
    return is_shop(name) and any(
        is_shop(other) and first.end in joiners and second.start == first.end + 1
        for other in names
        for first, second in ((name, other), (other, name))
    )


def _with_links(term: Mention, names: list[Mention]) -> Mention:
    """A cuisine that is also a nationality keeps both meanings."""
    wanted = (term.start, term.end, Sort.ADJECTIVE)
    same = (each for each in names if (each.start, each.end, each.sort) == wanted)
    return replace(term, links=next(same, term).links)
