"""How much a filled request deserves to be believed."""

from collections.abc import Sequence
from dataclasses import dataclass

from firmware_app.messages import Act, Operation, Request
from firmware_app.understanding.intents.parser import Parse
from firmware_app.understanding.requests.targets import kinds_with
from firmware_app.understanding.words.tagger import NEEDS
from firmware_app.understanding.words.utterance import Sort

_HOPELESS, _LIKELY, _BEYOND_DOUBT = 0.05, 0.4, 0.8  # probabilities
# How near to a known phrasing a request must be, by how many of its words go unexplained.
_LEAST_LIKENESS = (0.5, 0.7, 0.74)
_SLACK_BEYOND_DOUBT = 0.08
_WORD_FOR_WORD = 0.95  # a likeness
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
        if parse.intent.act is not Act.ASK and parse.focus.whole.mentions():
            weight *= _FOR_IGNORING_A_MENTION
        for name in parse.focus.whole.mentions(Sort.NAME, Sort.CURRENCY):
            if name.doubtful and name.links:
                form = "exact" if name.links[0].exact else "part"
                weight *= _FOR_AN_EVERYDAY_NAME[
                    "several words" if name.end - name.start > 1 else form
                ]
            elif name.lookup:
                weight *= _FOR_A_NESTED_QUESTION
        if request.attributes and request.kind is None:
            if not request.targets:
                weight *= _FOR_NO_TARGET
            if parse.unexplained and any(each.unknown for each in request.targets):
                weight *= _FOR_A_GUESSED_NAME
        return weight * (_FOR_A_WRONG_KIND if self.of_the_wrong_kind else 1)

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
        """Saying that a name is not known risks nothing. Any answer has to be earned."""
        parse, request = self.parse, self.request
        if parse.probability < (_LIKELY if parse.intent.follows else _HOPELESS):
            return False
        if request.act is Act.LOCATE and (parse.unexplained or parse.focus.says("it")):
            return False
        if request.act is not Act.ASK:  # a courtesy states no fact
            return parse.probability >= _LIKELY and parse.likeness >= _LEAST_LIKENESS[0]
        if any(target.unknown for target in request.targets):
            return True
        least = _LEAST_LIKENESS[min(len(parse.unexplained), len(_LEAST_LIKENESS) - 1)]
        evident = request.kind == "venue" and bool(
            parse.focus.whole.mentions(Sort.CATEGORY, Sort.CATEGORIES)
            or parse.focus.whole.marks(*NEEDS)
            or any(each.terms for each in parse.focus.mentions(Sort.ADJECTIVE))
        )
        evident |= request.operation is Operation.COMPARE and bool(
            parse.focus.marks("measure", "comparative")
        )
        if evident:  # a category or a need speaks for itself
            least -= _SLACK_BEYOND_DOUBT
        if parse.probability > _BEYOND_DOUBT:
            if evident or not parse.unexplained:
                return True
            least -= _SLACK_BEYOND_DOUBT
        return parse.likeness >= least and (parse.probability >= _LIKELY or not parse.unexplained)


def best_of(candidates: Sequence[Candidate]) -> Candidate | None:
    """The weightiest. If that is a muddle, a clause that is all but a known phrasing stands."""
    if not candidates:
        return None
    best, *rest = sorted(candidates, key=lambda each: -each.weight)
    if best.convincing or best.request.act is Act.OTHER:
        return best
    plain = (e for e in rest if e.parse.likeness > _WORD_FOR_WORD and not e.parse.unexplained)
    return next((each for each in plain if each.convincing and each.request.targets), best)
