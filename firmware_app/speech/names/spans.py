"""Which stretches of the transcripts may be names, and which names they may be."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from firmware_app.speech.names.alignment import PhoneAligner
from firmware_app.speech.names.confusion import Confusion
from firmware_app.speech.names.language_model import ANY_NAME, START, LanguageModel
from firmware_app.speech.names.lexicon import Entry, Lexicon
from firmware_app.speech.names.transcript import Transcript

_MOST_WORDS = 7
_MOST_PHONES = 48
_LOOKUPS = 9  # spans compared with the lexicon, and one more for two words of the question
_COMPARISONS = 50_000  # a small lexicon leaves time for more
_MOST_LOOKUPS = 120
_PHONE_COST = 2.0  # nats for each sound of a span, were it some name
_CAPITAL_BONUS = 2.0
_HYPOTHESIS_WEIGHT = 0.5
_WORD_COST = 1.5  # most names are short
_REPEAT_COST = 3.0  # for each likelier span in the same place
_LOOKUPS_BY_PHONES = 8
_MATCHES = 8  # names of each span that go on into sentences
SOUND_WEIGHT = 0.9
PHONE_WEIGHT = 0.5


class Match(NamedTuple):
    entry: Entry
    cost: float  # of hearing the name as the span
    gain: float  # how much better the name suits the audio's phones than the span's own words do

    @property
    def merit(self) -> float:
        return self.entry.log_prior - SOUND_WEIGHT * self.cost + PHONE_WEIGHT * self.gain


@dataclass(eq=False)
class Span:
    transcript: Transcript
    first: int
    last: int
    phones: str
    model: LanguageModel
    place: tuple[int, int]  # of the span in its transcript's tokens
    matches: list[Match] = field(default_factory=list)

    def fit(self, kind: str) -> tuple[float, float]:
        """The log-probability of a name of this class here, and then of the next two words."""
        return self._chain([ANY_NAME + kind])

    def fit_as_words(self) -> tuple[float, float]:
        return self._chain(self.transcript.tokens[slice(*self.place)])

    def total_fit(self, kind: str) -> float:
        return sum(self.fit(kind))

    def opening_fit(self, kind: str) -> float:
        """By the words before it alone, which many spans share."""
        tokens, start = self.transcript.tokens, self.place[0]
        return self.model.log_probability((tokens[start - 2], tokens[start - 1]), ANY_NAME + kind)

    @cached_property
    def promise(self) -> float:
        """How much it looks like a name, before any is looked up."""
        as_name = self.total_fit("") - _PHONE_COST * len(self.phones)
        as_words = sum(self.fit_as_words()) + _WORD_COST * (self.last - self.first)
        heard = _HYPOTHESIS_WEIGHT * self.transcript.log_probability
        return heard + as_name + _CAPITAL_BONUS * self.capitals - as_words

    @property
    def capitals(self) -> int:
        return sum(word.capitalised for word in self.transcript.words[self.first : self.last])

    @cached_property
    def phone_score(self) -> float:
        """The span's part of its transcript's."""
        if not (aligned := self.transcript.alignment):
            return 0.0
        start, end = (aligned.before[n, aligned.frame(n)] for n in (self.first, self.last))
        return float(end - start)

    def _chain(self, middle: Sequence[str]) -> tuple[float, float]:
        start, end = self.place
        tokens = [
            *self.transcript.tokens[start - 2 : start],
            *middle,
            *self.transcript.tokens[end : end + 2],
        ]
        steps = self.model.log_probabilities(tokens)
        return sum(steps[: len(middle)]), sum(steps[len(middle) :])


@dataclass(frozen=True)
class Matcher:
    model: LanguageModel
    lexicon: Lexicon
    confusion: Confusion
    mentioned: Sequence[Entry]
    aligner: PhoneAligner | None

    def find_spans(self, transcripts: Sequence[Transcript]) -> list[Span]:
        """The spans that look like names or sound like one, each with its best matches.

        The words of a question are protected by being likelier as words than as a name.
        """
        spans = [span for transcript in transcripts for span in _all_spans(transcript, self.model)]
        likeliest: dict[str, Span] = {}  # by phones, since spans that sound alike share matches
        for span in sorted(spans, key=attrgetter("promise"), reverse=True):
            likeliest.setdefault(span.phones, span)
        shortlists = dict(
            zip(likeliest.values(), self.lexicon.same_as(list(likeliest)), strict=True)
        )
        lookups = _LOOKUPS + len(transcripts[0].words) // 2
        lookups = max(lookups, min(_COMPARISONS // (len(self.lexicon) + 1), _MOST_LOOKUPS))
        looked_up = _spread(list(likeliest.values()), lookups)
        queries = [(span, span.phones) for span in looked_up] + self._by_phones(looked_up)
        similar = self.lexicon.similar_to([(phones, span.opening_fit) for span, phones in queries])
        for (span, _), entries in zip(queries, similar, strict=True):
            shortlists[span] += [*entries, *self.mentioned]
        matches = self._match(shortlists)
        best = {span.phones: _best(span, matches[span]) for span in {*looked_up, *matches}}
        spans = [span for span in spans if span.phones in best]
        for span in spans:
            span.matches = best[span.phones]
        return spans

    def _by_phones(self, spans: Sequence[Span]) -> list[tuple[Span, str]]:
        """The phones in the audio of the likeliest spans, where they differ from the words'."""
        found: dict[str, Span] = {}
        for span in spans[:_LOOKUPS_BY_PHONES]:
            if self.aligner and (alignment := span.transcript.alignment):
                phones = self.aligner.phones(
                    alignment.frame(span.first), alignment.frame(span.last)
                )
                if phones != span.phones and 0 < len(phones) <= _MOST_PHONES:
                    found.setdefault(phones, span)
        return [(span, phones) for phones, span in found.items()]

    def _match(self, shortlists: dict[Span, list[Entry]]) -> defaultdict[Span, list[Match]]:
        matches: defaultdict[Span, list[Match]] = defaultdict(list)
        pairs = [(span, entry) for span in shortlists for entry in dict.fromkeys(shortlists[span])]
        if not pairs:
            return matches
        names = [entry.sound.phones for _, entry in pairs]
        costs = self.confusion.cost(names, [span.phones for span, _ in pairs])
        gains = np.zeros(len(pairs), np.float32)
        if self.aligner:
            aligned = [(span, span.transcript.alignment) for span, _ in pairs]
            before = np.array([each.before[span.first] for span, each in aligned if each])
            after = np.array([each.after[span.last] for span, each in aligned if each])
            gains = self.aligner.score_between(names, before, after)
            gains -= [span.transcript.phone_score for span, _ in pairs]
        for (span, entry), cost, gain in zip(pairs, costs.tolist(), gains.tolist(), strict=True):
            matches[span].append(Match(entry, cost, gain))
        return matches


def _all_spans(transcript: Transcript, model: LanguageModel) -> Iterator[Span]:
    words = transcript.words
    places = [len(START)]
    for word in words:
        places.append(places[-1] + bool(word.token))
    for first, word in enumerate(words):
        for last in range(first + 1, min(first + _MOST_WORDS, len(words)) + 1):
            phones = transcript.phones(first, last)
            if word.token and 0 < len(phones) <= _MOST_PHONES:
                place = places[first], places[last]
                yield Span(transcript, first, last, phones, model, place)


def _spread(spans: Sequence[Span], count: int) -> list[Span]:
    """The most promising, but not every hypothesis's version of the same few."""
    taken: Counter[tuple[int, int]] = Counter()
    promises = {}
    for span in spans[: 4 * count]:
        place = span.first, len(span.transcript.words) - span.last
        promises[span] = span.promise - _REPEAT_COST * taken[place]
        taken[place] += 1
    return heapq.nlargest(count, promises, key=promises.__getitem__)


def _best(span: Span, matches: list[Match]) -> list[Match]:
    fits = {kind: span.total_fit(kind) for kind in {match.entry.sound.kind for match in matches}}
    best: dict[str, Match] = {}
    for match in sorted(matches, key=lambda each: -each.merit - fits[each.entry.sound.kind]):
        best.setdefault(match.entry.sound.text, match)
        if len(best) == _MATCHES:
            break
    return list(best.values())
