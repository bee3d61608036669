"""Finds the few sentences that are worth a model's time."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, pairwise

from firmware_app.answering.prose.spans import could_hold
from firmware_app.knowledge.passages import Library, Paragraph, Passage, rarity
from firmware_app.language.prose_words import table
from firmware_app.language.sentences import stems
from firmware_app.language.text import words
from firmware_app.messages.prose import Query

_SHORTLIST = 30
_FOR_KIN, _FOR_A_NAME = 0.75, 1.25
# What a term counts for, by where it stands.
_BEFORE, _IN_LABEL, _IN_PARAGRAPH = 0.6, 0.8, 0.4
_FOR_CLOSENESS, _FOR_THE_TYPE = 0.15, 0.08
_CLOSE = 3  # words


@dataclass(frozen=True)
class Term:
    weight: float
    stems: Mapping[str, float]  # its own and its kin's, with what each counts for

    def within(self, text: set[str]) -> float:
        return max((share for stem, share in self.stems.items() if stem in text), default=0.0)


@dataclass(frozen=True)
class Match:
    """Shares are of the weight of all the question's terms."""

    passage: Passage
    antecedent: Passage | None  # an earlier sentence with the heaviest term that is not near
    score: float
    own: float  # in the sentence
    near: float  # in the sentence, the one before it or the label
    anywhere: float  # in the paragraph or the label
    rarest_missing: float  # the weight of the heaviest term that is in neither, against the most
    likeness: float | None = None  # its cosine with the question, if they were compared


def retrieve(
    query: Query, libraries: Sequence[Library], searched: Sequence[Library]
) -> list[Match]:
    """Best first."""
    terms = list(_terms(query, libraries))
    weighted = [{stem: t.weight * share for stem, share in t.stems.items()} for t in terms]
    found = (each for library in searched for each in library.search(weighted, _SHORTLIST))
    return sorted((_match(query, terms, each) for each in found), key=lambda each: -each.score)


def scored(query: Query, libraries: Sequence[Library], passages: Sequence[Passage]) -> list[Match]:
    terms = list(_terms(query, libraries))
    return [_match(query, terms, each) for each in passages]


def has_any(paragraph: Paragraph, wanted: Sequence[str]) -> bool:
    """Whether it holds one of these stems, or of their kin."""
    related = {each for stem in wanted for each in kin_of(stem)}
    return not related.isdisjoint(chain(paragraph.label_stems, *paragraph.stems))


def kin_of(stem: str) -> list[str]:
    """Itself among them."""
    return _kin().get(stem, [stem])


def _terms(query: Query, libraries: Sequence[Library]) -> Iterator[Term]:
    named = {word for each in query.subjects for word in words(each.said)}
    for word, stem in zip(query.terms, stems(" ".join(query.terms)), strict=True):
        kin = dict.fromkeys(() if word in named else _kin().get(stem, ()), _FOR_KIN)
        # A word that the prose puts another way is as common as that other word.
        rarest = min(rarity(libraries, each) for each in (stem, *kin))
        weight = (rarity(libraries, stem) + rarest) / 2
        yield Term(weight * (_FOR_A_NAME if word in named else 1), kin | {stem: 1.0})


def _match(query: Query, terms: Sequence[Term], passage: Passage) -> Match:
    paragraph, position = passage
    places = (
        (1.0, set(passage.stems)),
        (_BEFORE, set(paragraph.stems[position - 1] if position else ())),
        (_IN_LABEL, set(paragraph.label_stems)),
        (_IN_PARAGRAPH, set(chain(*paragraph.stems))),
    )
    held = [[term.within(text) for _, text in places] for term in terms]
    total = sum(term.weight for term in terms)

    def share(counts: Iterator[float]) -> float:
        return sum(term.weight * count for term, count in zip(terms, counts, strict=True)) / total

    score = share(max(worth * n for (worth, _), n in zip(places, row, strict=True)) for row in held)
    score += _FOR_CLOSENESS * _closeness(terms, passage.stems)
    score += _FOR_THE_TYPE * could_hold(passage.text, query.expected)
    missing = [term.weight for term, row in zip(terms, held, strict=True) if not any(row)]
    afar = [term for term, row in zip(terms, held, strict=True) if row[-1] and not any(row[:-1])]
    return Match(
        passage,
        _antecedent(passage, terms, max(afar, key=lambda term: term.weight)) if afar else None,
        score,
        own=share(row[0] for row in held),
        near=share(max(row[:-1]) for row in held),
        anywhere=share(map(max, held)),
        rarest_missing=max(missing, default=0) / max(term.weight for term in terms),
    )


def _antecedent(passage: Passage, terms: Sequence[Term], missing: Term) -> Passage | None:
    """None if this sentence adds nothing to it, for then that one is the match."""
    paragraph, position = passage
    for earlier in reversed(paragraph.passages[:position]):
        if missing.within(theirs := set(earlier.stems)):
            adds = any(term.within(set(passage.stems)) > term.within(theirs) for term in terms)
            return earlier if adds else None
    return None


def _closeness(terms: Sequence[Term], sentence: Sequence[str]) -> float:
    """The share of the question's neighbouring terms that are neighbours here too."""
    spots = [[at for at, stem in enumerate(sentence) if stem in term.stems] for term in terms]
    close = (any(abs(a - b) <= _CLOSE for a in one for b in two) for one, two in pairwise(spots))
    return sum(close) / max(len(terms) - 1, 1)


@cache
def _kin() -> dict[str, list[str]]:
    kin: dict[str, list[str]] = defaultdict(list)
    for group in map(stems, table("kin.groups")):
        for stem in group:
            kin[stem] += group
    return dict(kin)
