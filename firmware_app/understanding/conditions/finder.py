"""Finds in a search the conditions that only the site's own data can give a meaning to.

"A cheap hotel in the north with parking" is "a hotel", which the classifier knows, and three
filters on the operator's columns. What no column holds is kept as it was said, to be owned up to.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from firmware_app.knowledge.facets import YES
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.text import spelling_key, words
from firmware_app.messages import Feature, Site
from firmware_app.understanding.conditions.exclusions import Exclusion
from firmware_app.understanding.conditions.vocabulary import LONGEST, OwnWords, run_end
from firmware_app.understanding.words.tagger import NEEDS, spans
from firmware_app.understanding.words.tokens import Token
from firmware_app.understanding.words.utterance import Mark, Mention, Sort, Utterance


@dataclass(frozen=True)
class Condition:
    start: int  # of the tokens that go with it
    end: int
    said: str
    meanings: Sequence[Feature] = ()  # one for each column that has it
    waived: bool = False  # "it doesn't need parking"


class Conditions:
    def __init__(self, knowledge: Knowledge, idle: Collection[str], asked: Collection[str]) -> None:
        """`asked` are the words that searches are put in."""
        self._idle, self._asked = idle, asked
        self._own = OwnWords(knowledge)

    def find(self, utterance: Utterance, site: Site) -> list[Condition]:
        cores: list[Condition] = []
        for start, end in sorted(spans(utterance.tokens, LONGEST), key=lambda s: s[0] - s[1]):
            taken = any(each.start < end and start < each.end for each in cores)
            if not taken and (core := self._core(utterance, Mention(start, end, Sort.NAME))):
                cores.append(core)
        found = (self._in_full(each, utterance, site) for each in cores)
        return sorted(filter(None, found), key=lambda each: each.start)

    def has_a_direction(self, utterance: Utterance, site: Site) -> bool:
        return any(_is_a_direction(each, self._own) for each in self.find(utterance, site))

    def unknown(self, utterance: Utterance) -> Iterator[str]:
        """What else a place is asked to have: "a cafe with a fireplace", or "with a garden"."""
        tokens, roles = utterance.tokens, self._own.roles
        places = utterance.mentions(Sort.CATEGORY, Sort.CATEGORIES)
        for amount in utterance.marks("number"):  # "for under 20 euros"
            prices = (e for e in utterance.mentions(Sort.CURRENCY) if e.start == amount.end)
            if utterance.led_by(amount, "within", "for"):
                yield from (utterance.text(replace(each, start=amount.start)) for each in prices)
        for index in range(len(tokens)):  # "in the same area"
            start = run_end(tokens, index, roles["same"])
            if index < start < (end := run_end(tokens, start, roles["after"])):
                yield " ".join(token.text for token in tokens[index:end])
        for index in range(_first_sought(utterance) + 1, len(tokens)):
            if self._own.run_start(tokens, index, "having") == index:
                continue
            start = end = run_end(tokens, index, roles["before"] | roles["praise"])
            while end < len(tokens) and self._is_unmarked(utterance, end):
                end += 1
            end = next((each.end for each in places if each.start == end), end)
            said = " ".join(token.word for token in tokens[start:end])
            if said and not self._own.meanings.get(said) and said not in roles["company"]:
                yield " ".join(token.text for token in tokens[start:end])

    def _core(self, utterance: Utterance, span: Mention) -> Condition | None:
        """The very words of a value, unless they are part of something that means more."""
        tokens = utterance.tokens[span.start : span.end]
        key = " ".join(token.word for token in tokens)
        core = Condition(span.start, span.end, utterance.text(span))
        marked = [each for each in _phrases(utterance, "feature") if span.overlaps(each)]
        broken = any(token.after_pause for token in tokens[1:])
        if broken or key in self._idle or any(_outranks(each, span) for each in marked):
            return None
        same = [each for each in marked if (each.start, each.end) == (span.start, span.end)]
        if any(isinstance(each, Mark) and each.term.group == "feature" for each in same):
            # Wifi is read in the usual way, and is lifted out only to be dropped.
            return core if self._own.lead(utterance.tokens, span.start, "waived") else None
        meanings = self._own.meanings.get(key)
        if key in self._own.roles["praise"] and not (meanings or same):
            ranked = self._own.run_start(utterance.tokens, span.start, "ranking") < span.start
            of_goods = any(each.start == span.end for each in utterance.marks("goods"))  # new shoes
            described = _describes(utterance, span.end) and not ranked
            return replace(core, waived=of_goods) if described else None
        if meanings is None:
            cuisine = [Feature("cuisine", (key.replace(" ", "_"),))]
            return replace(core, meanings=cuisine) if self._is_a_cuisine(utterance, span) else None
        terms = [each for each in same if isinstance(each, Mention) and each.sort is not Sort.NAME]
        needs = [each for each in same if isinstance(each, Mark)]
        if (terms or needs) and any(each.attribute == "cuisine" for each in meanings):
            return None
        # "Parking" and "a museum" are places to look for, unless some other place is to have them.
        if terms or (needs and all(each.values == YES for each in meanings)):
            had = all(each.values == YES for each in meanings) and self._is_had(utterance, span)
            return replace(core, meanings=meanings) if had else None
        return None if _is_the_main_one(utterance, span) else replace(core, meanings=meanings)

    def _is_had(self, utterance: Utterance, span: Mention) -> bool:
        """Whether a thing is wanted at the place sought, rather than being that place."""
        if utterance.led_by(span, "near", "or"):
            return False
        follows = _first_sought(utterance) < span.start
        if self._own.lead(utterance.tokens, span.start, "having"):
            return follows or span.start < LONGEST or utterance.says("place")
        return follows and not any(
            each.end == span.start - 1 and utterance.led_by(span, "and")
            for each in utterance.mentions(Sort.CATEGORY, Sort.CATEGORIES)
        )

    def _is_a_cuisine(self, utterance: Utterance, span: Mention) -> bool:
        """ "Fusion food" and "south Indian", though no place may serve them."""
        tokens, roles = utterance.tokens, self._own.roles
        said = [token.word for token in tokens[span.start : span.end]]
        ended = span.end == len(tokens) or tokens[span.end].after_pause
        served = ended and self._own.run_start(tokens, span.start, "serves") < span.start
        cooked = served or run_end(tokens, span.end, roles["cooking"]) > span.end
        if len(said) == 2 and said[0] in roles["regional"] and said[1] not in self._idle:
            nations = utterance.mentions(Sort.ADJECTIVE)
            return cooked or any(each.start == span.start + 1 for each in nations)
        usual = (self._asked, self._own.meanings, roles["praise"], roles["before"], roles["after"])
        return (
            cooked
            and not any(word in known for word in said for known in usual)
            and all(self._is_unmarked(utterance, index) for index in range(span.start, span.end))
            and self._own.run_start(tokens, span.start, "serving") < span.start
        )

    def _in_full(self, core: Condition, utterance: Utterance, site: Site) -> Condition | None:
        """With the words that lead up to it and trail it, and whatever they do to its sense."""
        tokens, own = utterance.tokens, self._own
        header = {word for each in core.meanings for word in words(each.attribute)}
        town = spelling_key(site.city.name) if site.city else ""
        end = run_end(tokens, core.end, own.roles["after"] | header | {town, f"of {town}"})
        unsure = spelling_key(core.said) in own.roles["unsure"] and end == core.end
        if unsure and not own.lead(tokens, core.start, "admitting"):
            return None
        if own.run_start(tokens, core.start, "moving") < core.start and _is_a_direction(core, own):
            return None
        if utterance.part(end, end + 1).says("of") and _is_a_direction(core, own):
            core = replace(core, meanings=())  # "north of the station" is not the town's north
        if waiver := own.lead(tokens, core.start, "waived"):
            return replace(core, start=waiver.start, end=end, waived=True)
        if denial := own.lead(tokens, core.start, "negated"):
            said = " ".join(token.text for token in tokens[denial.start : core.end])
            return Condition(denial.start, end, said, [*map(own.opposite, core.meanings)])
        if _describes(utterance, end):
            return replace(core, end=end)  # "in a cheap hotel" keeps its "in a"
        return replace(core, start=own.run_start(tokens, core.start, "before"), end=end)

    def _is_unmarked(self, utterance: Utterance, index: int) -> bool:
        known: list[Mention | Mark] = [
            *filter(_is_sure, utterance.mentions()),
            *utterance.all_marks,
        ]
        covered = any(each.start <= index < each.end for each in known)
        return not covered and utterance.tokens[index].word not in self._idle


def without(conditions: Sequence[Condition | Exclusion], tokens: Sequence[Token]) -> list[Token]:
    """A pause before a condition passes to the word after it."""
    rest, paused = [], False
    for index, token in enumerate(tokens):
        paused |= token.after_pause
        if not any(each.start <= index < each.end for each in conditions):
            rest.append(replace(token, after_pause=paused))
            paused = False
    return rest


def _is_a_direction(core: Condition, own: OwnWords) -> bool:
    return spelling_key(core.said) in own.roles["regional"]


def _phrases(utterance: Utterance, *groups: str) -> list[Mention | Mark]:
    return [*utterance.mentions(), *utterance.marks(*groups, *NEEDS)]


def _describes(utterance: Utterance, end: int) -> bool:
    """Whether the words that end here stand before a noun."""
    nouns: list[Mention | Mark] = [
        *_phrases(utterance, "number", "feature"),
        *utterance.words("place"),
    ]
    return any(each.start == end and not utterance.tokens[end].after_pause for each in nouns)


def _outranks(other: Mention | Mark, span: Mention) -> bool:
    """A longer phrase does, as "South Africa" does "south"."""
    return not span.covers(other) and (isinstance(other, Mark) or _is_sure(other))


def _is_sure(mention: Mention) -> bool:
    """Any but a name that is unknown, or known only in part."""
    return mention.sort is not Sort.NAME or any(link.exact for link in mention.links[:1])


def _is_the_main_one(utterance: Utterance, span: Mention) -> bool:
    """ "The central station" is not any station in the centre."""
    return (
        utterance.part(span.start, span.end).says("main")
        and any(each.start == span.end for each in utterance.mentions(Sort.CATEGORY))
        and not utterance.led_by(span, "indefinite")
    )


def _first_sought(utterance: Utterance) -> int:
    places = [each.start for each in utterance.mentions(Sort.CATEGORY, Sort.CATEGORIES)]
    needs = [each.start for each in utterance.marks(*NEEDS, "cuisine", "diet")]
    return min([*places, *needs, len(utterance.tokens)])
