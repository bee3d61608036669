"""Lifts out of a search the conditions that only the site's own data can give a meaning to.

"A cheap hotel in the north with parking" is "a hotel", which the classifier knows, and three
filters on the operator's columns. What no column holds is kept as it was said, to be owned up to.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from firmware_app.knowledge.facets import YES
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.text import words
from firmware_app.messages import Feature, Site
from firmware_app.understanding.own_words import OwnWords
from firmware_app.understanding.tagging import NEEDS, spans
from firmware_app.understanding.tokens import Token
from firmware_app.understanding.utterance import Mark, Mention, Sort, Utterance

_LONGEST = 4  # words


@dataclass(frozen=True)
class Condition:
    start: int  # of the tokens that go with it
    end: int
    said: str
    meanings: Sequence[Feature] = ()  # one for each column that has it
    waived: bool = False


class Conditions:
    def __init__(self, knowledge: Knowledge, idle: Collection[str], asked: Collection[str]) -> None:
        """`asked` are the words that searches are put in."""
        self._idle, self._asked = idle, asked
        self._own = OwnWords(knowledge)

    def find(self, utterance: Utterance, site: Site) -> list[Condition]:
        cores: list[Condition] = []
        for start, end in sorted(spans(utterance.tokens, _LONGEST), key=lambda s: s[0] - s[1]):
            taken = any(each.start < end and start < each.end for each in cores)
            if not taken and (core := self._core(utterance, start, end)):
                cores.append(core)
        found = (self._in_full(each, utterance, site) for each in cores)
        return sorted(filter(None, found), key=lambda each: each.start)

    def unknown(self, utterance: Utterance) -> Iterator[str]:
        """What else a place is asked to have: "a cafe with a fireplace"."""
        tokens = utterance.tokens
        for start in range(_first_sought(utterance) + 1, len(tokens)):
            if self._lead(tokens, start, "having") < start:
                first = self._skip(tokens, start, {"a", "an", "some", "free", "good", "nice"})
                end = first
                while end < len(tokens) and self._is_unmarked(utterance, end):
                    end += 1
                if end > first and tokens[first].word not in self._own.roles["company"]:
                    yield " ".join(token.text for token in tokens[first:end])

    def _core(self, utterance: Utterance, start: int, end: int) -> Condition | None:
        """The very words of a value, unless they are part of something that means more."""
        tokens, span = utterance.tokens[start:end], Mention(start, end, Sort.NAME)
        key, said = " ".join(token.word for token in tokens), utterance.text(span)
        marked: list[Mention | Mark] = [*utterance.mentions(), *utterance.marks("feature", *NEEDS)]
        if any(token.after_pause for token in tokens[1:]) or key in self._idle:
            return None
        if any(_outranks(each, span) for each in marked):
            return None
        if any(mark[:2] == (start, end) for mark in utterance.marks("feature")):
            lead = self._lead(utterance.tokens, start, "before")
            waived = self._lead(utterance.tokens, lead, "waived") < lead or self._waives(
                utterance.tokens, lead, start
            )
            return Condition(start, end, said, waived=True) if waived else None
        meanings = self._own.meanings.get(key)
        if meanings is None:
            cuisine = Feature("cuisine", (key.replace(" ", "_"),))
            return (
                Condition(start, end, said, [cuisine])
                if self._is_a_cuisine(utterance, span)
                else None
            )
        same = [each for each in marked if (each.start, each.end) == (start, end)]
        if any(not isinstance(each, Mention) or each.sort is not Sort.NAME for each in same):
            # "Italian" and "museum" are known already. So is "parking", but for a hotel's own.
            own = [each for each in meanings if each.attribute != "cuisine"]
            a_kind = any(each.values != YES for each in own) and not any(
                isinstance(each, Mention) for each in same
            )
            if (meanings and not own) or not (a_kind or self._is_had(utterance, start)):
                return None
        return Condition(start, end, said, meanings)

    def _waives(self, tokens: Sequence[Token], lead: int, start: int) -> bool:
        return any(self._lead(tokens, index, "waived") < index for index in range(lead, start + 1))

    def _is_had(self, utterance: Utterance, start: int) -> bool:
        """Whether a thing is wanted at the place sought, rather than being that place."""
        tokens = utterance.tokens
        lead = self._lead(tokens, start, "before")
        with_it = any(self._lead(tokens, i, "having") < i for i in range(lead, start + 1))
        listed = any(
            each.end == start - 1 and utterance.part(each.end, start).says("and", "or")
            for each in utterance.mentions(Sort.CATEGORY, Sort.CATEGORIES)
        )
        located = utterance.led_by(Mention(start, start, Sort.NAME), "near")
        return with_it or (_first_sought(utterance) < start and not listed and not located)

    def _is_a_cuisine(self, utterance: Utterance, span: Mention) -> bool:
        """ "Fusion food" and "south Indian", though no place may serve them."""
        tokens, roles = utterance.tokens, self._own.roles
        said = [token.word for token in tokens[span.start : span.end]]
        cooked = _word_at(tokens, span.end) in roles["cooking"] and not tokens[span.end].after_pause
        if len(said) == 2 and said[0] in roles["regional"] and said[1] not in self._idle:
            nations = utterance.mentions(Sort.ADJECTIVE)
            return cooked or any(each.start == span.start + 1 for each in nations)
        usual = (self._asked, self._own.meanings, roles["praise"], roles["before"], roles["after"])
        return (
            cooked
            and not any(word in known for word in said for known in usual)
            and all(self._is_unmarked(utterance, index) for index in range(span.start, span.end))
            and not utterance.led_by(span, "article", "own", "called")
        )

    def _in_full(self, core: Condition, utterance: Utterance, site: Site) -> Condition | None:
        """With the words that lead up to it and trail it, and whatever they do to its sense."""
        tokens, roles = utterance.tokens, self._own.roles
        header = {word for each in core.meanings for word in words(each.attribute)}
        town = " ".join(words(site.city.name)) if site.city else ""
        end = self._skip(tokens, core.end, roles["after"] | header | {town, f"of {town}"})
        start = self._lead(tokens, core.start, "before")
        unsure = " ".join(words(core.said)) in roles["unsure"]
        if unsure and end == core.end and not self._is_had(utterance, core.start):
            return None
        if self._waives(tokens, start, core.start):
            waiver = min(self._lead(tokens, i, "waived") for i in range(start, core.start + 1))
            return replace(core, start=self._lead(tokens, waiver, "before"), end=end, waived=True)
        denial = min(self._lead(tokens, i, "negated") for i in range(start, core.start + 1))
        if denial < start and not tokens[start].after_pause:
            said = " ".join(token.text for token in tokens[denial : core.end])
            opposites = [self._own.opposite(each) for each in core.meanings]
            return Condition(self._lead(tokens, denial, "before"), end, said, opposites)
        describes = (
            any(
                each.start == end and not tokens[end].after_pause
                for each in (*utterance.mentions(), *utterance.marks("number", "feature", *NEEDS))
            )
            or utterance.part(end, end + 1).says("places")
            or _word_at(tokens, end) == "place"
        )
        return replace(core, start=core.start if describes else start, end=end)

    def _lead(self, tokens: Sequence[Token], end: int, role: str) -> int:
        """Where the run of a role's phrases starts that ends here."""
        for start in range(max(0, end - _LONGEST), end):
            whole = not any(token.after_pause for token in tokens[start + 1 : end + 1])
            if whole and " ".join(t.word for t in tokens[start:end]) in self._own.roles[role]:
                return self._lead(tokens, start, role)
        return end

    def _skip(self, tokens: Sequence[Token], start: int, phrases: Collection[str]) -> int:
        """Where the run of these phrases ends that starts here."""
        for end in range(min(start + _LONGEST, len(tokens)), start, -1):
            whole = not any(token.after_pause for token in tokens[start:end])
            if whole and " ".join(token.word for token in tokens[start:end]) in phrases:
                return self._skip(tokens, end, phrases)
        return start

    def _is_unmarked(self, utterance: Utterance, index: int) -> bool:
        known = (e for e in utterance.mentions() if e.sort is not Sort.NAME or _is_exact(e))
        marked = (*known, *utterance.all_marks)
        covered = any(each.start <= index < each.end for each in marked)
        return not covered and utterance.tokens[index].word not in self._idle


def without(conditions: Sequence[Condition], tokens: Sequence[Token]) -> list[Token]:
    """A pause before a condition passes to the word after it."""
    rest, paused = [], False
    for index, token in enumerate(tokens):
        paused |= token.after_pause
        if not any(each.start <= index < each.end for each in conditions):
            rest.append(replace(token, after_pause=paused))
            paused = False
    return rest


def _outranks(other: Mention | Mark, span: Mention) -> bool:
    """A longer phrase does, as in "South Africa", unless it is only part of a name."""
    if not other.start < span.end or not span.start < other.end or span.covers(other):
        return False
    if isinstance(other, Mark) or other.sort is not Sort.NAME:
        return True
    return _is_exact(other)


def _is_exact(name: Mention) -> bool:
    return any(link.exact for link in name.links[:1])


def _first_sought(utterance: Utterance) -> int:
    wanted = (*utterance.mentions(Sort.CATEGORY, Sort.CATEGORIES), *utterance.marks(*NEEDS))
    return min((each.start for each in wanted), default=len(utterance.tokens))


def _word_at(tokens: Sequence[Token], index: int) -> str:
    return tokens[index].word if index < len(tokens) else ""
