"""From a question and the conversation so far to one Request."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from firmware_app.knowledge.store import Knowledge
from firmware_app.language.terms import Terms
from firmware_app.messages import Act, Context, Operation, Request, Situation
from firmware_app.settings.paths import Paths
from firmware_app.understanding.classifier import Classifier
from firmware_app.understanding.embedding import Embedder
from firmware_app.understanding.filling import Filler
from firmware_app.understanding.follow_ups import chosen
from firmware_app.understanding.model import Model, model_path
from firmware_app.understanding.nesting import nested
from firmware_app.understanding.parsing import Parse, Parser
from firmware_app.understanding.reader import Reader
from firmware_app.understanding.tagging import Tagger
from firmware_app.understanding.targets import kinds_with
from firmware_app.understanding.utterance import Sort, Utterance

_NOT_COVERED = Request(act=Act.OTHER)
_HOPELESS = 0.05
_BEYOND_DOUBT = 0.9  # a search this clear stands, whatever else is said in it
_LEAST_PROBABILITY = 0.4
# How near to a known phrasing a request must be, by how many of its words go unexplained.
_LEAST_LIKENESS = (0.5, 0.72, 0.76)
_FOR_EACH_UNEXPLAINED_WORD = 0.5
_FOR_NO_TARGET = 0.5
_FOR_A_WRONG_KIND = 0.12
_FOR_AN_EVERYDAY_NAME = 0.6
_FOR_A_NESTED_QUESTION = 1.4


@dataclass(frozen=True)
class Understood:
    request: Request
    confidence: float


class Understander:
    def __init__(self, paths: Paths, knowledge: Knowledge, terms: Terms) -> None:
        self._model, self._terms = Model.load(model_path(paths.built)), terms
        self._tagger = Tagger(terms)
        embedder = Embedder(paths.downloads / "minilm")
        classifier = Classifier(self._model, embedder, self._tagger.stand_ins)
        self._parser = Parser(classifier, self._tagger.idle)
        self._filler = Filler(classifier)
        self.use(knowledge)

    def use(self, knowledge: Knowledge) -> None:
        """Take names from this knowledge. Nothing is fitted to them."""
        self._reader = Reader(knowledge, self._model, self._terms, self._tagger)

    def understand(
        self, question: str, context: Context, situation: Situation, *, typed: bool = True
    ) -> Understood | None:
        """None if the question has no words."""
        markings = self._reader.read(question, context, situation.site, typed=typed)
        if not markings[0].tokens:
            return None
        judgements = self._parser.judge(markings[0])
        urgent = self._parser.is_emergency(judgements)
        if context.choices and not urgent:
            for marking in markings:
                if choice := chosen(marking, context.choices, self._tagger.idle):
                    return Understood(choice.request, 1.0)
        parses = [(parse, 1.0) for parse in self._parser.parses(judgements)]
        parses += self._bolder_parses(markings, context)
        scored = [
            (weight * parse.probability * _plausibility(parse, request), parse, request)
            for parse, weight in parses
            if (request := self._filler.fill(parse, context, situation.now))
        ]
        _, parse, request = max(
            scored, key=lambda each: each[0], default=(0, parses[0][0], _NOT_COVERED)
        )
        if not _is_convincing(parse, request):
            request = _NOT_COVERED
        if urgent:
            asked_too = request.act is Act.ASK and request.kind == "venue"
            request = replace(request if asked_too else Request(), act=Act.EMERGENCY)
        return Understood(request, 1.0 if urgent else parse.probability)

    def _bolder_parses(
        self, markings: list[Utterance], context: Context
    ) -> Iterator[tuple[Parse, float]]:
        """Those that rest on an everyday word being a name, or on a question inside the question."""
        for marking in markings[1:]:
            doubtful = [each for each in marking.mentions() if each.doubtful]
            if not all(each.links for each in doubtful):
                continue
            weight = _FOR_AN_EVERYDAY_NAME ** sum(2 - each.links[0].exact for each in doubtful)
            for parse in self._parser.parses(self._parser.judge(marking)):
                if parse.intent.act is Act.ASK and not parse.unexplained:
                    yield parse, weight
        if marking_with_lookup := nested(markings[0], context):
            parse = next(self._parser.parses(self._parser.judge(marking_with_lookup)))
            (inner,) = (each.lookup for each in marking_with_lookup.mentions(Sort.NAME))
            restated = (
                "description",
                "name",
                *(inner.attributes if inner and not inner.kind else ()),
            )
            asks_more = parse.intent.attribute and parse.intent.attribute not in restated
            if asks_more and not parse.unexplained and parse.likeness > _LEAST_LIKENESS[-1]:
                yield parse, _FOR_A_NESTED_QUESTION


def _plausibility(parse: Parse, request: Request) -> float:
    if request.act is not Act.ASK:
        return 1.0
    weight = _FOR_EACH_UNEXPLAINED_WORD ** min(len(parse.unexplained), 2)
    if request.attributes and request.kind is None:
        weight *= 1 if request.targets else _FOR_NO_TARGET
        kinds = kinds_with(request.attributes[0])
        if any(each.entities[0].kind not in kinds for each in request.targets if each.entities):
            weight *= _FOR_A_WRONG_KIND
    return weight


def _is_convincing(parse: Parse, request: Request) -> bool:
    """Saying that a name is not known risks nothing. Any answer has to be earned."""
    if parse.probability < _HOPELESS:
        return False
    if any(target.unknown for target in request.targets):
        return True
    if request.filters.categories and parse.probability > _BEYOND_DOUBT:
        return True
    least = _LEAST_LIKENESS[min(len(parse.unexplained), len(_LEAST_LIKENESS) - 1)]
    return parse.likeness >= least and (
        parse.probability >= _LEAST_PROBABILITY or not parse.unexplained
    )
