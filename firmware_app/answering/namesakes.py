"""Picks among the places in town that a visitor's words fit, or finds that they must be asked."""

from dataclasses import replace
from itertools import islice

from firmware_app.answering.inquiry import Inquiry
from firmware_app.answering.places import matching
from firmware_app.knowledge.attributes import attributes
from firmware_app.knowledge.categories import NAMED_AFTER_OTHERS
from firmware_app.messages import Entity, Request, Target
from firmware_app.messages.findings import Gap, Missing, Options

_MOST_OPTIONS = 4
_MOST_CONSIDERED = 30
_SAME_SPOT_M, _SAME_WALK_M = 60, 200
_STANDS_OUT = 0.15  # the lead in prior that makes one cathedral "the cathedral"
_ONE_IS_THE_MAIN_ONE = frozenset({"station", "train_station", "town_hall", "airport"})


def single_out(inquiry: Inquiry, target: Target, request: Request) -> Entity | Options | Gap:
    if target.lookup:
        places = _of_the_category(inquiry, target.lookup)
        if not places:
            return Gap(Missing.MATCH, search=target.lookup)
    elif not (places := bearers(inquiry, target, request)):
        return Gap(Missing.PLACE, said=target.said)
    here = inquiry.situation.site.point
    places.sort(key=lambda each: here.metres_to(each.point or here))
    side_by_side = all(
        each.point and each.point.metres_to(places[0].point or here) < _SAME_WALK_M
        for each in places
    )
    only_finding_one = (target.lookup or side_by_side) and set(request.attributes) <= {
        "location",
        "distance",
    }
    # Any branch of a shop will do, but a guest is booked at one hotel.
    any_branch = target.branches and "accommodation" not in inquiry.stored(places[0], "category")
    if any_branch or only_finding_one or len({each.name for each in places}) == 1:
        return places[0]
    options = tuple(
        (route, _about(request, target, place))
        for place in places[:_MOST_OPTIONS]
        if (route := inquiry.route(place))
    )
    return Options(target.said, options) if len(options) > 1 else places[0]


def bearers(inquiry: Inquiry, target: Target, request: Request) -> list[Entity]:
    """Not the bus stop named after the museum, nor one that the question cannot be for."""
    if len(target.entities) < 2:
        return list(target.entities)
    sorts = {each: inquiry.stored(each, "category") for each in target.entities}
    places = [each for each in sorts if NAMED_AFTER_OTHERS.isdisjoint(sorts[each])] or list(sorts)
    if target.branches:
        return [each for each in places if sorts[each][:1] == sorts[places[0]][:1]]
    asked = [attributes()[name].reads for name in request.attributes[:1]]
    informed = [each for each in places if any(inquiry.stored(each, name) for name in asked)]
    all_unlike = len({tuple(sorts[each][:1]) for each in places}) == len(places)
    spot = places[0].point
    mapped_twice = all(
        spot and each.point and each.point.metres_to(spot) < _SAME_SPOT_M for each in places
    )
    if mapped_twice and len({tuple(sorts[each][:1]) for each in places}) == 1:
        return (informed or places)[:1]
    return informed if informed and all_unlike else places


def _of_the_category(inquiry: Inquiry, search: Request) -> list[Entity]:
    """What "the museum" may be. An unnamed toilet cannot be asked for by name, so any will do."""
    venues = list(islice(matching(inquiry, search.filters, None, None), _MOST_CONSIDERED))
    if venues and _ONE_IS_THE_MAIN_ONE.issuperset(search.filters.categories):
        return [max(venues, key=lambda venue: _standing(inquiry, venue))]
    if not all(venue.name for venue in venues):
        return venues[:1]
    best = max((venue.prior for venue in venues), default=0)
    return [venue for venue in venues if venue.prior > best - _STANDS_OUT]


def _standing(inquiry: Inquiry, venue: Entity) -> tuple[bool, float]:
    """ "The station" is the railway's, though a metro stop be nearer."""
    return "train_station" in inquiry.stored(venue, "category"), venue.prior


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
