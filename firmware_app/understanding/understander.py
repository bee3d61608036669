"""From a question and the conversation so far to one Request."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from firmware_app.knowledge.store import Knowledge
from firmware_app.language.terms import Terms
from firmware_app.messages import Act, Choice, Context, Request, Site, Situation
from firmware_app.neural.embedding import Embedder
from firmware_app.neural.similarity import Similarity
from firmware_app.settings.paths import Paths
from firmware_app.understanding.choices.near_misses import misheard
from firmware_app.understanding.choices.selection import chosen, unoffered
from firmware_app.understanding.conditions.exclusions import (
    Exclusion,
    excluding,
    exclusions,
    search_for_the_rest,
)
from firmware_app.understanding.conditions.filters import (
    bare_search,
    checks_one_place,
    imposed,
    may_be_a_search,
)
from firmware_app.understanding.conditions.finder import Conditions, without
from firmware_app.understanding.intents.classifier import Classifier
from firmware_app.understanding.intents.emergencies import EmergencyDetector
from firmware_app.understanding.intents.model import Model, model_path
from firmware_app.understanding.intents.parser import Parse, Parser
from firmware_app.understanding.own.matcher import OwnMatcher
from firmware_app.understanding.reader import Markup, Reader
from firmware_app.understanding.requests.candidates import Candidate, best_of
from firmware_app.understanding.requests.filler import Filler
from firmware_app.understanding.requests.inner_questions import nested
from firmware_app.understanding.requests.targets import REGIONS, kinds_with
from firmware_app.understanding.words.tagger import NEEDS, Tagger
from firmware_app.understanding.words.utterance import Mention, Sort, Utterance

_LIKE_A_PHRASING = 0.72
_SURE = 0.9
_UNKNOWN = Request(act=Act.OTHER)


@dataclass(frozen=True)
class Understood:
    request: Request
    confidence: float
    makes_sense: bool = True
    parse: Parse | None = None  # the likeliest, unless a choice, an emergency or a FAQ decided
    offer: Choice | None = None  # a FAQ that may be meant, in case nothing else answers


class Understander:
    def __init__(self, paths: Paths, knowledge: Knowledge, terms: Terms) -> None:
        self._model, self._terms = Model.load(model_path(paths.built)), terms
        self._tagger = Tagger(terms)
        embedder = Embedder(paths.downloads / "minilm")
        self.similarity = Similarity(embedder)
        classifier = Classifier(self._model, embedder, self._tagger.stand_ins)
        self._parser = Parser(classifier, self._tagger.idle)
        self._emergencies = EmergencyDetector(classifier.intents)
        self._filler = Filler(classifier, self._tagger.idle)
        self.use(knowledge)

    def use(self, knowledge: Knowledge) -> None:
        """Take names from this knowledge. Nothing is fitted to them."""
        self._knowledge = knowledge
        self._reader = Reader(knowledge, self._model, self._terms, self._tagger)
        searching = self._parser.search.vocabulary
        self._conditions = Conditions(knowledge, self._tagger.idle, searching)
        self._own = OwnMatcher(knowledge, self._reader, self.similarity, self._tagger.idle)

    def understand(
        self, question: str, context: Context, situation: Situation, *, typed: bool = True
    ) -> Understood | None:
        """None if the question has no words."""
        markup = self._reader.read(question, context, situation.site, typed=typed)
        utterance, idle = markup.plain, self._tagger.idle
        if not utterance.tokens:
            return None
        judgements = self._parser.judge(utterance)
        plain = list(self._parser.parses(judgements))
        bolder = list(self._bolder(markup, plain, situation.site))
        urgent = self._emergencies.detects(markup.bare, judgements, [*plain, *bolder])
        if not urgent and (choice := chosen(utterance, context, idle)):
            return Understood(choice.request, 1.0)
        if not urgent and (narrower := unoffered(utterance, context, idle, situation.now)):
            return Understood(narrower, 1.0)
        parses = _as_a_reply([*bolder, *plain], context)
        parses = parses or [*plain, *bolder, *self._nested(markup, context)]
        if urgent:
            return _call_for_help(self._best(parses, context, situation))
        usual = self._interpret(markup, parses, context, situation, typed)
        if unwanted := exclusions(utterance, context.request, idle):
            return self._without(unwanted, usual, utterance, context, situation)
        return usual

    def _interpret(
        self,
        markup: Markup,
        parses: list[Parse],
        context: Context,
        situation: Situation,
        typed: bool,
    ) -> Understood:
        """The best parse's request, unless a condition, a choice or the operator's data wins."""
        utterance, site = markup.plain, situation.site
        best = self._best(parses, context, situation)
        usual = best if best and best.convincing else None
        request = usual.request if usual else _UNKNOWN
        if search := self._conditioned(utterance, usual, context, situation):
            best, request = search, search.request
        elif request.kind in REGIONS and self._conditions.has_a_direction(utterance, site):
            request = _UNKNOWN  # "the largest city in the south of France"
        if meant := misheard(utterance, search or usual, context, self._terms, typed=typed):
            return Understood(meant, _SURE)
        request = _afresh(request, context.request)
        explained = bool(best and not best.parse.unexplained)
        own = self._own.match(markup, request, explained, context, site)
        offer = own if isinstance(own, Choice) else None
        if isinstance(own, Request) and not (search and own.kind and not request.unchecked):
            return Understood(replace(own, unchecked=()), 1.0)
        if not best or request.act is Act.OTHER:
            parse = best.parse if best else parses[0]
            return Understood(request, parse.probability if best else 0.0, False, parse, offer)
        if request.kind == "venue":
            unchecked = (*request.unchecked, *self._conditions.unknown(utterance))
            request = replace(request, unchecked=tuple(dict.fromkeys(unchecked)))
        makes_sense = not best.of_the_wrong_kind
        return Understood(request, best.parse.probability, makes_sense, best.parse, offer)

    def _without(
        self,
        unwanted: list[Exclusion],
        usual: Understood,
        utterance: Utterance,
        context: Context,
        situation: Situation,
    ) -> Understood:
        """The search that the other words make, less what is not wanted."""
        if usual.request.targets or usual.request.topic:
            return usual
        rest = self._reader.mark_up(
            without(unwanted, utterance.tokens), situation.site, typed=False
        )
        found, idle = usual, self._tagger.idle
        if rest.plain.marks(*NEEDS) or not all(each.word in idle for each in rest.plain.tokens):
            parses = list(self._parser.parses(self._parser.judge(rest.plain)))
            found = self._interpret(rest, parses, context, situation, typed=True)
            search = found.request if found.request.kind == "venue" else None
        else:
            search = search_for_the_rest(unwanted, context.request)
        if search and (request := excluding(unwanted, search)):
            return Understood(request, found.confidence)
        return replace(usual, request=_UNKNOWN) if usual.request.kind == "venue" else usual

    def _best(
        self, parses: list[Parse], context: Context, situation: Situation
    ) -> Candidate | None:
        candidates = [
            Candidate(parse, request)
            for parse in parses
            if (request := self._filler.fill(parse, context, situation.now))
        ]
        return best_of(candidates)

    def _conditioned(
        self, utterance: Utterance, usual: Candidate | None, context: Context, situation: Situation
    ) -> Candidate | None:
        """The search that is left once the conditions are lifted out, with those as filters."""
        site = situation.site
        if checks_one_place(utterance) or (
            usual and not may_be_a_search(usual.request, utterance, site)
        ):
            return None
        if not (found := self._conditions.find(utterance, site)):
            return None
        rest = self._reader.mark_up(without(found, utterance.tokens), site, typed=False).plain
        parses = self._parser.parses(self._parser.judge(rest)) if rest.tokens else ()
        best = self._best([*parses], context, situation)
        bare = bare_search(self._parser.as_a_search(rest), found, context, situation)
        for each in (best if best and best.convincing else None, bare, usual):
            if each and (request := imposed(found, each.request, utterance, self._knowledge)):
                return Candidate(each.parse, request)
        return None

    def _bolder(self, markup: Markup, plain: list[Parse], site: Site) -> Iterator[Parse]:
        """Parses that rest on an everyday word being a name."""
        asking = (
            each.intent for each in plain if each.intent.act is Act.ASK and not each.intent.follows
        )
        explained = next((intent.vocabulary for intent in asking), frozenset())
        if bold := self._reader.bolder(markup, explained, site):
            for parse in self._parser.parses(self._parser.judge(bold)):
                if (
                    parse.intent.act is Act.ASK
                    and parse.intent.follows != "nothing"
                    and len(parse.unexplained) < max(1, len(plain[0].unexplained) - 1)
                ):
                    yield parse

    def _nested(self, markup: Markup, context: Context) -> Iterator[Parse]:
        """A parse that asks something further of the answer to an inner question."""
        if outer := nested(markup.plain, context):
            parse = next(self._parser.parses(self._parser.judge(outer)))
            (inner,) = (each.lookup for each in outer.mentions(Sort.NAME))
            attribute = parse.intent.attribute or "description"
            asks_more = attribute != "description" and inner and inner.kind in kinds_with(attribute)
            if asks_more and not parse.unexplained and parse.likeness > _LIKE_A_PHRASING:
                yield parse


def _call_for_help(best: Candidate | None) -> Understood:
    """ "I was robbed, where is the police station?" gets the number and the search."""
    searching = best and best.convincing and best.request.kind == "venue"
    request = best.request if best and searching else Request()
    return Understood(replace(request, act=Act.EMERGENCY), 1.0)


def _afresh(request: Request, last: Request | None) -> Request:
    """A follow-up is made from the last request, not all of which still holds."""

    def sought(search: Request) -> tuple[object, ...]:
        cuisines = (each for each in search.filters.features if each.attribute == "cuisine")
        return search.filters.categories, *cuisines

    if last and request.filters != last.filters:
        passed = request.passed if sought(request) == sought(last) else ()
        request = replace(request, passed=passed, seen=())
    return replace(request, topic="")


def _as_a_reply(parses: list[Parse], context: Context) -> list[Parse]:
    """A name or a time alone completes the last request. After "which place?", so may "boots"."""
    last = context.request
    awaited = last and last.attributes and not (last.targets or last.kind)
    for parse in parses if last else ():
        whole = parse.focus.whole
        small = {mark.start for mark in whole.words("the", "for", "of")}
        alone = all(isinstance(item, Mention) or index in small for index, item in whole.items())
        doubtful = any(each.doubtful for each in whole.mentions())
        if alone and parse.intent.follows == "amend" and (awaited or not doubtful):
            return [replace(parse, probability=1.0)]
    return []
