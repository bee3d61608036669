"""Carries out a Request."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from firmware_app.answering.events import programme
from firmware_app.answering.facts import look_up
from firmware_app.answering.inquiry import Inquiry
from firmware_app.answering.places import find_places, matching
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
    Options,
    Places,
    Ranking,
    Roster,
    Statement,
    Tally,
)

_EARTH = "world:planet-earth"
_MOST_OPTIONS = 4
_MOST_CONSIDERED = 30
_NAMED_AFTER_OTHERS = frozenset(
    {"bus_stop", "tram_stop", "parking", "bicycle_rental", "taxi", "metro_entrance"}
)
_STANDS_OUT = 0.15  # the lead in prior that makes one cathedral "the cathedral"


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
    elif request.act is Act.ASK:
        items = _carry_out(inquiry, request)
    return inquiry.findings(items)


def _carry_out(inquiry: Inquiry, request: Request) -> list[Finding]:
    try:
        return list(_findings(inquiry, request))
    except UnresolvedError as unresolved:
        return [unresolved.finding]


def _findings(inquiry: Inquiry, request: Request) -> Iterator[Finding]:
    origin = _one(inquiry, request.origin, request)
    within = _one(inquiry, request.filters.within, request)
    if within and request.filters.within and request.filters.within.here:
        within = next(iter(inquiry.entities(within, "country")), within)
    if request.operation is Operation.EXTREME:
        yield extreme(
            inquiry, request, within, _one(inquiry, next(iter(request.targets), None), request)
        )
    elif request.operation is Operation.COMPARE:
        things = [
            thing for target in request.targets for thing in _resolve(inquiry, target, request)
        ]
        inquiry.subjects += things
        yield compare(inquiry, request, things)
    elif request.operation is Operation.COUNT and request.targets and not request.attributes:
        yield _branches(inquiry, request)
    elif request.operation in (Operation.LOOK_UP, Operation.VERIFY) or request.targets:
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
            yield from (
                look_up(inquiry, subject, name, request, origin) for name in request.attributes
            )


def _branches(inquiry: Inquiry, request: Request) -> Finding:
    (target,) = request.targets
    found = (
        _likeliest(inquiry, list(target.entities), request, chain=True) if target.entities else []
    )
    if not found or found[0].kind != "venue":
        return Gap(Missing.PLACE, said=target.said)
    inquiry.cite(found[0].source)
    return Tally(Roster(tuple(found), len(found), complete=False))


def _one(inquiry: Inquiry, target: Target | None, request: Request) -> Entity | None:
    return _resolve(inquiry, target, request)[0] if target else None


def _resolve(inquiry: Inquiry, target: Target, request: Request) -> list[Entity]:
    site = inquiry.situation.site
    if target.here and site.city:
        return [site.city]
    if target.world and (earth := inquiry.knowledge.entity(_EARTH)):
        return [earth]
    if target.lookup and (target.lookup.limit or target.lookup.kind != "venue"):
        return _results(inquiry, target.lookup)
    entities = _candidates(inquiry, target.lookup) if target.lookup else list(target.entities)
    if not entities:
        raise UnresolvedError(Gap(Missing.PLACE, said=target.said))
    if not target.lookup:
        entities = _likeliest(inquiry, entities, request, chain=target.branches)
    if len(entities) == 1:
        return entities
    entities.sort(key=lambda each: site.point.metres_to(each.point or site.point))
    finding_one = target.lookup and set(request.attributes) <= {"location", "distance"}
    if target.branches or finding_one or len({each.name for each in entities}) == 1:
        return entities[:1]
    options = tuple(
        (route, _about(request, target, entity))
        for entity in entities[:_MOST_OPTIONS]
        if (route := inquiry.route(entity))
    )
    if len(options) < 2:
        return entities[:1]
    raise UnresolvedError(Options(target.said, options))


def _likeliest(
    inquiry: Inquiry, namesakes: list[Entity], request: Request, *, chain: bool
) -> list[Entity]:
    """Not the bus stop that is named after the museum, nor the one that the question cannot be for."""
    if len(namesakes) == 1:
        return namesakes
    sorts = {each: inquiry.stored(each, "category") for each in namesakes}
    places = [
        each for each in namesakes if _NAMED_AFTER_OTHERS.isdisjoint(sorts[each])
    ] or namesakes
    if chain:
        return [each for each in places if sorts[each][:1] == sorts[places[0]][:1]]
    stored = [attributes()[name].reads for name in request.attributes[:1]]
    informed = [each for each in places if any(inquiry.stored(each, name) for name in stored)]
    different = len({tuple(sorts[each][:1]) for each in places}) == len(places)
    return informed if informed and different else places


def _candidates(inquiry: Inquiry, search: Request) -> list[Entity]:
    """What "the museum" may be. An unnamed toilet cannot be asked for by name, so any will do."""
    venues = list(islice(matching(inquiry, search.filters, None, None), _MOST_CONSIDERED))
    if not venues:
        raise UnresolvedError(Gap(Missing.MATCH, search=search))
    if not all(venue.name for venue in venues):
        return venues[:1]
    best = max(venue.prior for venue in venues)
    return [venue for venue in venues if venue.prior > best - _STANDS_OUT]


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


def _about(request: Request, target: Target, entity: Entity) -> Request:
    """The request with one reading of an ambiguous target."""

    def settled(each: Target | None) -> Target | None:
        return Target(entity.name, (entity,)) if each == target else each

    return replace(
        request,
        targets=tuple(settled(each) or each for each in request.targets),
        origin=settled(request.origin),
        filters=replace(request.filters, within=settled(request.filters.within)),
    )
