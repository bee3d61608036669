"""Decides which answers: the operator's own answer, then a stored fact, then the prose."""

from dataclasses import replace

from firmware_app.answering.answerer import answer
from firmware_app.answering.prose.answers import is_covered
from firmware_app.answering.prose.finder import ProseFinder
from firmware_app.answering.prose.shelf import Shelf
from firmware_app.dialogue.responder import Interpretation
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import Act, Context, Entity, Reading, Request, Situation, Target
from firmware_app.messages.findings import Findings, Gap, Missing, Options, Places, Profile
from firmware_app.messages.prose import Excerpts, Expected, Query, Showing
from firmware_app.understanding.parsing import Parse
from firmware_app.understanding.questions import about, continued, read_query
from firmware_app.understanding.understander import Understood
from firmware_app.understanding.utterance import Sort

_MOST_READ = 2  # of a hearing's readings, since each may cost a model's time
_SURE_OF_THE_REQUEST = 0.7
_TO_DISPLACE_THE_MAP = 0.85
_NOT_FOR_PROSE = (Missing.CLOCK, Missing.FURTHER_MATCH)
_UNKNOWN = Findings((Gap(Missing.SUBJECT),))
_NO_MORE = Findings((Excerpts(Showing.END),))


class Consultation:
    """One turn's."""

    def __init__(
        self,
        knowledge: Knowledge,
        prose: ProseFinder | None,
        context: Context,
        situation: Situation,
    ) -> None:
        self._knowledge, self._prose = knowledge, prose
        self._context, self._situation = context, situation
        self._shelf = Shelf(knowledge, situation)
        self._read: dict[object, Findings | None] = {}

    def interpret(self, reading: Reading, understood: Understood) -> Interpretation:
        request, parse = understood.request, understood.parse
        if request.query and (not parse or parse.intent.follows == "more"):
            last = continued(request.query, reading.text) if parse else request.query
            found = self._page(last, request.skip) or _NO_MORE
            return _from_prose(reading, replace(request, query=last), found)
        amends_prose, request = bool(request.query), replace(request, query=None)
        findings = answer(request, self._knowledge, self._situation)
        query = (
            self._query(reading.text, request, parse, findings) if parse and self._prose else None
        )
        read = self._find(query, reading) if query else None
        # "A cosy cafe" is best answered from the map, unless a leaflet clearly knows one.
        on_the_map = any(isinstance(each, Places) for each in findings.items)
        if query and read and (not on_the_map or _confidence(read) >= _TO_DISPLACE_THE_MAP):
            return _from_prose(reading, _request_for(query, read), read)
        asks = query and query.expected is not Expected.SUMMARY
        if query and asks and (amends_prose or (not on_the_map and self._is_for_prose(query))):
            request, findings = Request(act=Act.OTHER), _UNKNOWN
        elif query and _profiled(findings) and self._page(query, 1):
            request = replace(request, query=query)  # "more" goes on into the world's prose
        return Interpretation(
            reading, request, findings, understood.confidence, understood.makes_sense
        )

    def _query(self, text: str, request: Request, parse: Parse, findings: Findings) -> Query | None:
        """Only if the stored facts fall short of what was asked."""
        gaps = [each for each in findings.items if isinstance(each, Gap | Options)]
        settled = any(isinstance(each, Gap) and each.missing in _NOT_FOR_PROSE for each in gaps)
        if settled or request.act is Act.EMERGENCY:
            return None
        query = read_query(text, parse, self._context)
        asks = bool(query and query.expected is not Expected.SUMMARY)
        if (subject := _profiled(findings)) and not (parse.unexplained or asks):
            return query if query and query.subjects else about(subject)
        if gaps and len(gaps) == len(findings.items):
            return query
        if query and asks:
            passed_over = tuple(parse.focus.tokens[at].word for at in parse.unexplained)
            contests = subject or _is_in_doubt(parse, query)
            return replace(query, passed_over=passed_over) if contests else None
        # "History" alone is a topic, whatever statue has the word in its name.
        guessed = any(each.doubtful for each in parse.focus.mentions(Sort.NAME))
        return query if guessed or subject else None

    def _find(self, query: Query, reading: Reading) -> Findings | None:
        key = (query.expected, query.terms)
        if key not in self._read and (len(self._read) < _MOST_READ or reading.verbatim):
            self._read[key] = self._page(query, 0)
        return self._read.get(key)

    def _is_for_prose(self, query: Query) -> bool:
        """The stored answer passed over words that a leaflet has: it answers another question."""
        return len(query.passed_over) > 1 and is_covered(query, self._shelf)

    def _page(self, query: Query, page: int) -> Findings | None:
        return self._prose.find(query, page, self._shelf) if self._prose else None


def _is_in_doubt(parse: Parse, query: Query) -> bool:
    """Whether the request that was answered may not be the one that was made."""
    unlinked = any(not each.entities for each in query.subjects)
    return bool(parse.unexplained) or unlinked or parse.probability < _SURE_OF_THE_REQUEST


def _profiled(findings: Findings) -> Entity | None:
    """The thing whose profile is the whole answer, which a leaflet may tell better."""
    match findings.items:
        case [Profile(subject=subject, locating=False)] if subject.name:
            return subject
    return None


def _request_for(query: Query, findings: Findings) -> Request:
    """With its place, so that "how far is it?" can follow."""
    targets = tuple(Target(each.name, (each,)) for each in findings.subjects)
    return Request(attributes=("description",), targets=targets, query=query)


def _from_prose(reading: Reading, request: Request, findings: Findings) -> Interpretation:
    return Interpretation(reading, request, findings, _confidence(findings))


def _confidence(findings: Findings) -> float:
    read = (each.excerpts for each in findings.items if isinstance(each, Excerpts))
    return next((each[0].confidence for each in read if each), 1.0)
