"""How much a filled request deserves to be believed."""

from collections.abc import Sequence
from dataclasses import dataclass

from firmware_app.messages import Act, Operation, Request
from firmware_app.understanding.intents.parser import Parse
from firmware_app.understanding.requests.targets import kinds_with
from firmware_app.understanding.words.tagger import NEEDS
from firmware_app.understanding.words.utterance import Sort

_HOPELESS, _LIKELY, _CERTAIN = 0.05, 0.4, 0.8  # probabilities
# Likenesses to the nearest phrasing. One sign in a request's favour lowers the bar by the slack.
_LIKE_A_PHRASING, _VERY_LIKE_A_PHRASING, _WORD_FOR_WORD = 0.5, 0.72, 0.95
_SLACK = 0.08

# What each flaw or merit multiplies a request's probability by.
_FOR_EACH_UNEXPLAINED_WORD = 0.55
_FOR_ASKING_NOTHING = 0.25
_FOR_IGNORING_A_MENTION = 0.2
_FOR_NO_TARGET = 0.5
_FOR_A_GUESSED_NAME = 0.5
_FOR_A_WRONG_KIND = 0.12
_FOR_AN_EVERYDAY_NAME = {"several words": 1.15, "exact": 0.7, "part": 0.45}
_FOR_A_NESTED_QUESTION = 1.4


@dataclass(frozen=True)
class Candidate:
    parse: Parse
    request: Request

    @property
    def weight(self) -> float:
        parse, request = self.parse, self.request
        weight = parse.probability
        if request.act is Act.OTHER:  # nobody walks up to a kiosk only to tell a story
            return weight * (_FOR_ASKING_NOTHING if parse.intent.follows else 1)
        weight *= _FOR_EACH_UNEXPLAINED_WORD ** min(len(parse.unexplained), 2)
        if self._ignores_a_mention:
            weight *= _FOR_IGNORING_A_MENTION
        for name in parse.focus.whole.mentions(Sort.NAME, Sort.CURRENCY):
            if name.doubtful and name.links:
                form = "exact" if name.links[0].exact else "part"
                weight *= _FOR_AN_EVERYDAY_NAME["several words" if name.length > 1 else form]
            elif name.lookup:
                weight *= _FOR_A_NESTED_QUESTION
        if request.attributes and request.kind is None:
            if not request.targets:
                weight *= _FOR_NO_TARGET
            if parse.unexplained and any(each.unknown for each in request.targets):
                weight *= _FOR_A_GUESSED_NAME
        return weight * (_FOR_A_WRONG_KIND if self.of_the_wrong_kind else 1)

    @property
    def _ignores_a_mention(self) -> bool:
        """A courtesy does, as does a search for "Orlo's, that's an Italian place, isn't it?"."""
        whole, request = self.parse.focus.whole, self.request
        if self.parse.intent.act is not Act.ASK:
            return bool(whole.mentions())
        if request.kind != "venue" or request.origin or request.filters.within:
            return False
        leads = any(each.start == 0 and each.linked("venue") for each in whole.mentions(Sort.NAME))
        return leads and whole.says("it") and not whole.says("there", "wh", "other")

    @property
    def of_the_wrong_kind(self) -> bool:
        """Whether it asks for the likes of a river's opening hours."""
        request = self.request
        if not request.attributes or request.kind:
            return False
        kinds = kinds_with(request.attributes[0])
        return any(each.entities[0].kind not in kinds for each in request.targets if each.entities)

    @property
    def convincing(self) -> bool:
        """Whether to act on it, and not say "I don't know"."""
        parse, request = self.parse, self.request
        if parse.probability < (_LIKELY if parse.intent.follows else _HOPELESS):
            return False
        if request.act is Act.LOCATE and (parse.unexplained or parse.focus.says("it")):
            return False  # "where is it?" is not "where am I?"
        if request.act is not Act.ASK:  # a courtesy states no fact
            return parse.probability >= _LIKELY and parse.likeness >= _LIKE_A_PHRASING
        if any(target.unknown for target in request.targets):  # nor does "I don't know that place"
            return True
        return self._earns_an_answer

    @property
    def _earns_an_answer(self) -> bool:
        """A certain classifier needs the words to bear it out. Else a phrasing must be near."""
        parse = self.parse
        certain, evident = parse.probability > _CERTAIN, self._names_what_it_wants
        if certain and (evident or not parse.unexplained):
            return True
        likeness = parse.likeness + (_SLACK if certain or evident else 0)
        if parse.unexplained:
            return parse.probability >= _LIKELY and likeness >= _VERY_LIKE_A_PHRASING
        return likeness >= _LIKE_A_PHRASING

    @property
    def _names_what_it_wants(self) -> bool:
        """A category, need or cuisine speaks for a search, as "taller" does for a comparison."""
        focus = self.parse.focus
        if self.request.operation is Operation.COMPARE:
            return bool(focus.marks("measure", "comparative"))
        return self.request.kind == "venue" and bool(
            focus.whole.mentions(Sort.CATEGORY, Sort.CATEGORIES)
            or focus.whole.marks(*NEEDS)
            or any(each.terms for each in focus.mentions(Sort.ADJECTIVE))
        )


def best_of(candidates: Sequence[Candidate]) -> Candidate | None:
    """The weightiest. If that is a muddle, a clause that is all but a known phrasing stands."""
    if not candidates:
        return None
    best, *rest = sorted(candidates, key=lambda each: -each.weight)
    if best.convincing or best.request.act is Act.OTHER:
        return best
    plain = (e for e in rest if e.parse.likeness > _WORD_FOR_WORD and not e.parse.unexplained)
    return next((each for each in plain if each.convincing and each.request.targets), best)
