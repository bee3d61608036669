"""Finds the names in a question, and what each may refer to."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from firmware_app.knowledge.spelling import LOCAL_KINDS, Spellings
from firmware_app.knowledge.store import Knowledge, Name
from firmware_app.language.terms import Terms
from firmware_app.messages import Entity
from firmware_app.understanding.tagging import spans
from firmware_app.understanding.utterance import Link, Mention, Sort, Utterance

_LONGEST_NAME = 9  # words
_MOST_LINKS = 40
_ROLE_SCORES = {"main": 1.0, "alias": 0.93, "demonym": 0.9, "partial": 0.8}
_FAMOUS = 0.7  # a prior at which "turkey" and "china" are taken for names
_WELL_KNOWN = 0.45  # and one at which "nice" may be


class Linker:
    def __init__(
        self,
        knowledge: Knowledge,
        spellings: Spellings,
        terms: Terms,
        *,
        idle: Collection[str],
        asked: Collection[str],
        everyday: Collection[str],
    ) -> None:
        """`idle` words say nothing, `asked` are used in questions, `everyday` in any text."""
        self._knowledge = knowledge
        self._spellings = spellings
        self._idle, self._asked, self._everyday = idle, asked, everyday
        self._variants = {
            text: texts for texts in terms.group("spelling").values() for text in texts
        }

    def mentions(self, utterance: Utterance, taken: Sequence[Mention]) -> list[Mention]:
        """Every span that may be a name. They overlap each other and the terms in `taken`."""
        keys = {
            span: list(self._keys(utterance, *span))
            for span in spans(utterance.tokens, _LONGEST_NAME)
        }
        named = defaultdict(list)
        for name in self._knowledge.named({key for each in keys.values() for key in each}):
            named[name.key].append(name)
        exact = {span: [name for key in each for name in named[key]] for span, each in keys.items()}
        generic = {index for term in taken for index in range(term.start, term.end)}
        generic |= {
            start
            for (start, end), names in exact.items()
            if end == start + 1 and any(map(_is_adjective, names))
        }
        found = (self._mention(utterance, *span, names, generic) for span, names in exact.items())
        return [mention for mention in found if mention]

    def _keys(self, utterance: Utterance, start: int, end: int) -> Iterator[str]:
        tokens = utterance.tokens[start:end]
        if any(token.after_pause for token in tokens[1:]):
            return
        for words in product(*(self._variants.get(token.word, [token.word]) for token in tokens)):
            yield " ".join(words)
        key, last = " ".join(token.word for token in tokens), tokens[-1]
        if last.word not in self._asked and (last.possessive or last.word not in self._everyday):
            yield key[:-1] if key.endswith("s") else key + "s"
        if len(tokens) == 2 and not any(token.word in self._idle for token in tokens):
            yield key.replace(" ", "")

    def _mention(
        self, utterance: Utterance, start: int, end: int, names: list[Name], generic: set[int]
    ) -> Mention | None:
        tokens = utterance.tokens[start:end]
        telling = [token for token in tokens if token.word not in self._idle]
        if not telling:
            shouted = len(tokens[0].text) > 1 and tokens[0].text.isupper()  # the US
            spelt_out = len(tokens) > 1 and tokens[-1].capital and len(tokens[-1].word) > 2
            spelt_out |= (
                bool(names)
                and _is_famous(names[0].entity)
                and utterance.led_by(Mention(start, end, Sort.NAME), "the")
            )
            if not (names and (shouted or spelt_out)):
                return None
        if adjectives := [name for name in names if _is_adjective(name)]:
            return Mention(
                start,
                end,
                Sort.ADJECTIVE,
                _links(map(_exact, names if tokens[0].capital else adjectives)),
            )
        only_terms = all(
            index in generic or utterance.tokens[index].word in self._idle
            for index in range(start, end)
        )
        links = [*map(_exact, names), *(() if only_terms else self._partial(utterance, start, end))]
        if not links:
            return None
        mention = Mention(start, end, Sort.NAME, _links(links))
        if mention.links[0].entity.kind == "currency":
            mention = replace(mention, sort=Sort.CURRENCY)
        if any(token.capital for token in telling) or not telling:
            return mention
        if only_terms:  # "the Swedish theatre" may be a name; "a sushi bar" is not
            return mention if utterance.led_by(mention, "article") else None
        if any(token.word not in self._everyday and not token.word.isdigit() for token in telling):
            return mention
        best = mention.links[0]
        famous = best.exact and _is_famous(best.entity)
        if all(token.word in self._asked or token.word.isdigit() for token in telling):
            return (
                replace(mention, doubtful=True)
                if best.exact and (best.entity.prior >= _WELL_KNOWN or len(telling) > 1)
                else None
            )
        return replace(mention, doubtful=not (famous or (best.exact and len(telling) > 1)))

    def _partial(self, utterance: Utterance, start: int, end: int) -> Iterator[Link]:
        """The town's names that have all of the span's words, in any order."""
        tokens = utterance.tokens[start:end]
        joining = {mark.start for mark in utterance.words("of", "article")}
        for index, token in enumerate(tokens, start):
            inner = start < index < end - 1 and index in joining
            if (token.word in self._idle and not inner) or (index > start and token.after_pause):
                return
        said = {
            token.word[:-1]
            if token.possessive and not self._spellings.is_local_word(token.word)
            else token.word
            for token in tokens
            if token.word not in self._idle
        }
        for name in self._spellings.containing(said):
            covered = len(said) / len(name.key.split())
            yield Link(name.entity, 0.45 + 0.3 * covered + _standing(name.entity), exact=False)


def _is_famous(entity: Entity) -> bool:
    return entity.prior >= _FAMOUS and entity.kind not in LOCAL_KINDS


def _is_adjective(name: Name) -> bool:
    return name.role == "demonym" or name.entity.kind == "language"


def _exact(name: Name) -> Link:
    return Link(
        name.entity, _ROLE_SCORES[name.role] + _standing(name.entity), name.role != "partial"
    )


def _standing(entity: Entity) -> float:
    """Anything in this town is about as likely to be meant as a large city abroad."""
    return 0.45 + 0.5 * entity.prior if entity.kind in LOCAL_KINDS else entity.prior


def _links(links: Iterable[Link]) -> tuple[Link, ...]:
    """The best link to each entity, best first."""
    best: dict[str, Link] = {}
    for link in sorted(links, key=lambda link: -link.score):
        best.setdefault(link.entity.id, link)
    return tuple(best.values())[:_MOST_LINKS]
