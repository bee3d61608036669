"""Carries out a Request."""

from collections.abc import Iterator
from dataclasses import replace

from firmware_app.answering.events import programme
from firmware_app.answering.facts import look_up
from firmware_app.answering.inquiry import Inquiry
from firmware_app.answering.namesakes import bearers, single_out
from firmware_app.answering.notices import caveats
from firmware_app.answering.places import find_places
from firmware_app.answering.quotations import own_answer, own_column
from firmware_app.answering.rankings import compare, extreme, roster
from firmware_app.answering.whereabouts import emergency, whereabouts
from firmware_app.knowledge.attributes import attributes
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import Act, Entity, Operation, Request, Situation, Target
from firmware_app.messages.findings import (
    Finding,
    Findings,
    Gap,
    Missing,
    Places,
    Ranking,
    Roster,
    Statement,
    Tally,
)

_EARTH = "world:planet-earth"


class UnresolvedError(Exception):
    """A target is not one known thing, and `finding` says why."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding


def answer(request: Request, knowledge: Knowledge, situation: Situation) -> Findings:
    inquiry = Inquiry(knowledge, situation)
    items: list[Finding] = []
    if request.act is Act.EMERGENCY:
        items = [emergency(inquiry), *(_carry_out(inquiry, request) if request.kind else ())]
    elif request.act is Act.LOCATE:
        items = [whereabouts(inquiry)]
    elif request.act is Act.OTHER:
        items = [Gap(Missing.SUBJECT)]
    elif request.topic and not request.targets:
        items = [own_answer(inquiry, request.topic)]
    elif request.act is Act.ASK:
        items = _carry_out(inquiry, request) or [Gap(Missing.SUBJECT)]  # a FAQ, of another place
    found, when = inquiry.findings(items), request.filters.when
    places = (*(each.id for each in found.subjects), *found.categories)
    noted = caveats(knowledge, situation, places, when.end.date() if when else None)
    return replace(found, caveats=tuple(noted))


def _carry_out(inquiry: Inquiry, request: Request) -> list[Finding]:
    try:
        return list(_findings(inquiry, request))
    except UnresolvedError as unresolved:
        return [unresolved.finding]


def _findings(inquiry: Inquiry, request: Request) -> Iterator[Finding]:
    origin = _one(inquiry, request.origin, request)
    within = _one(inquiry, request.filters.within, request)
    if request.operation is Operation.EXTREME:
        claimed = _one(inquiry, next(iter(request.targets), None), request)
        yield extreme(inquiry, request, within, claimed)
    elif request.operation is Operation.COMPARE:
        things = [
            thing for target in request.targets for thing in _resolve(inquiry, target, request)
        ]
        inquiry.subjects += things
        yield compare(inquiry, request, things)
    elif request.operation is Operation.COUNT and request.targets and not request.attributes:
        yield _branches(inquiry, request)
    elif request.operation is Operation.VERIFY or request.targets or not request.kind:
        yield from _look_ups(inquiry, request, origin)
    elif request.kind == "event":
        yield programme(inquiry, request, within)
    elif request.kind == "venue":
        found = find_places(inquiry, request, origin, within)
        yield found
        if isinstance(found, Places):
            nearest = found.spots[0].route.subject
            further = (name for name in request.attributes if name not in ("distance", "location"))
            yield from (look_up(inquiry, nearest, name, request, origin) for name in further)
    else:
        yield roster(inquiry, request, within)


def _look_ups(inquiry: Inquiry, request: Request, origin: Entity | None) -> Iterator[Finding]:
    if not request.targets:
        yield Gap(Missing.TARGET)
    for target in request.targets:
        try:
            subjects = _resolve(inquiry, target, request)
        except UnresolvedError as unresolved:
            yield unresolved.finding
            continue
        inquiry.subjects += subjects
        for subject in subjects:
            inquiry.category(subject)
            if request.topic:
                yield own_column(inquiry, subject, request.topic)
                continue
            yield from (
                look_up(inquiry, subject, name, request, origin) for name in request.attributes
            )


def _branches(inquiry: Inquiry, request: Request) -> Finding:
    (target,) = request.targets
    found = bearers(inquiry, replace(target, branches=True), request)
    if not found or found[0].kind != "venue":
        return Gap(Missing.PLACE, said=target.said)
    inquiry.cite(found[0].source)
    return Tally(Roster(tuple(found), len(found), complete=False))


def _one(inquiry: Inquiry, target: Target | None, request: Request) -> Entity | None:
    return next(iter(_resolve(inquiry, target, request)), None) if target else None


def _resolve(inquiry: Inquiry, target: Target, request: Request) -> list[Entity]:
    site = inquiry.situation.site
    if target.here:
        national = target is request.filters.within or all(
            attributes()[name].via and name != "local_time" for name in request.attributes
        )
        here = site.city if site.city and not national else site.country
        return [here] if here else []
    if target.world and (earth := inquiry.knowledge.entity(_EARTH)):
        return [earth]
    if target.lookup and (target.lookup.limit or target.lookup.kind != "venue"):
        return _results(inquiry, target.lookup)
    found = single_out(inquiry, target, request)
    if isinstance(found, Entity):
        return [found]
    raise UnresolvedError(found)


def _results(inquiry: Inquiry, request: Request) -> list[Entity]:
    found = next(_findings(Inquiry(inquiry.knowledge, inquiry.situation), request))
    match found:
        case Places(spots=spots):
            return [spot.route.subject for spot in spots]
        case Ranking(statements=statements):
            return [each.subject for each in statements]
        case Statement(values=(Entity() as first, *_)):
            return [first]
    raise UnresolvedError(found)
