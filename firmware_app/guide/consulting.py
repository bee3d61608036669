"""Answers a request from the stored facts and, where those fall short, from the prose."""

from dataclasses import replace

from firmware_app.answering.answerer import answer
from firmware_app.answering.prose.finder import ProseFinder
from firmware_app.answering.prose.matching import is_covered, names_a_leaflet
from firmware_app.answering.prose.scope import Scope
from firmware_app.dialogue.beliefs import Interpretation
from firmware_app.guide.precedence import Standing, contest, profile_of
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import Act, Choice, Context, Reading, Request, Situation, Target
from firmware_app.messages.findings import Findings, Gap, Missing
from firmware_app.messages.prose import Excerpts, Expected, Query, Showing
from firmware_app.understanding.prose_queries import continued
from firmware_app.understanding.understander import Understood

_MOST_READ = 2  # of a hearing's readings, since each may cost a model's time
_CLEAR = 0.85  # the confidence at which prose displaces an answer from the map
_UNKNOWN = Findings((Gap(Missing.SUBJECT),))
_NO_MORE = Findings((Excerpts(Showing.END),))


class Consultation:
    """Lasts for one turn, so that readings with the same question share what was read."""

    def __init__(
        self,
        knowledge: Knowledge,
        prose: ProseFinder | None,
        context: Context,
        situation: Situation,
    ) -> None:
        self._knowledge, self._prose = knowledge, prose
        self._context, self._situation = context, situation
        self._scope = Scope(knowledge, situation)
        self._read: dict[object, Findings | None] = {}

    def interpret(self, reading: Reading, understood: Understood) -> Interpretation:
        request, parse = understood.request, understood.parse
        if request.query and (not parse or parse.intent.follows == "more"):
            last = continued(request.query, reading.text) if parse else request.query
            found = self._page(last, request.skip) or _NO_MORE
            return Interpretation(reading, replace(request, query=last), found, _confidence(found))
        amends_prose, request = bool(request.query), replace(request, query=None)
        findings = answer(request, self._knowledge, self._situation)
        stored = Interpretation(
            reading,
            request,
            findings,
            understood.confidence,
            understood.makes_sense,
            understood.offer,
        )
        if not (parse and self._prose):
            return stored
        contested = contest(reading.text, parse, request, findings, self._context)
        if not contested:
            return stored
        query, standing = contested
        if amends_prose and query.expected is not Expected.SUMMARY:
            standing = Standing.UNFIT  # "And Spain?" does not ask for Spain's profile
        return self._settle(stored, query, standing)

    def _settle(self, stored: Interpretation, query: Query, standing: Standing) -> Interpretation:
        is_an_answer = not stored.findings.has_gaps
        if is_an_answer and names_a_leaflet(query, stored.findings.subjects, self._scope):
            # The town's lockers are not the castle's.
            query, standing = replace(query, passed_over=()), Standing.UNFIT
        read = self._first_page(query, stored.reading)
        if read and (label := _label_if_doubtful(read)):
            offer = stored.offer or Choice(label, _reading_of(query, read))
            stored, read = replace(stored, offer=offer), None
        if read and (standing is not Standing.HOLDS_ITS_GROUND or _confidence(read) >= _CLEAR):
            return Interpretation(stored.reading, _reading_of(query, read), read, _confidence(read))
        if standing is Standing.UNFIT or (
            standing is Standing.SUSPECT and is_covered(query, self._scope)
        ):
            return replace(stored, request=Request(act=Act.OTHER), findings=_UNKNOWN)
        if query.is_one_name and profile_of(stored.findings) and self._page(query, 1):
            return replace(stored, request=replace(stored.request, query=query))  # for "more"
        return stored

    def _first_page(self, query: Query, reading: Reading) -> Findings | None:
        key = (query.expected, query.terms)
        if key not in self._read and (len(self._read) < _MOST_READ or reading.verbatim):
            self._read[key] = self._page(query, 0)
        return self._read.get(key)

    def _page(self, query: Query, page: int) -> Findings | None:
        return self._prose.find(query, page, self._scope) if self._prose else None


def _reading_of(query: Query, read: Findings) -> Request:
    """With its place as the target, so that "how far is it?" can follow."""
    targets = tuple(Target(each.name, (each,)) for each in read.subjects)
    return Request(attributes=("description",), targets=targets, query=query)


def _label_if_doubtful(read: Findings) -> str:
    match read.items:
        case [Excerpts(showing=Showing.DOUBTFUL, excerpts=(best, *_))]:
            return best.label
    return ""


def _confidence(findings: Findings) -> float:
    read = (each.excerpts for each in findings.items if isinstance(each, Excerpts))
    return next((each[0].confidence for each in read if each), 1.0)
