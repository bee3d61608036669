"""Finds venues: the nearest, some, all or how many."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from firmware_app.answering.facets import narrow, pool_size
from firmware_app.answering.hours import is_open, opening
from firmware_app.answering.inquiry import Inquiry
from firmware_app.answering.notices import is_offered
from firmware_app.knowledge.facets import is_recorded
from firmware_app.knowledge.records import COLUMN
from firmware_app.messages import Entity, Feature, Filters, Operation, Request, When
from firmware_app.messages.findings import Finding, Gap, Missing, Places, Roster, Spot, Tally

# Beyond this, a place is not in this town, and the kiosk's data says nothing of it.
TOWN_RADIUS_M = 50_000
_PAGE = 10
_SEARCHED_FOR_AN_OPEN_ONE = 25


def find_places(
    inquiry: Inquiry, request: Request, origin: Entity | None, within: Entity | None
) -> Finding:
    for place in (origin, within):
        if place and not _is_here(inquiry, place):
            return Gap(Missing.TOWN, subject=place)
    filters = request.filters
    hours_ignored = bool(
        filters.when and filters.when.relative and not inquiry.situation.clock_trusted
    )
    if hours_ignored:
        if request.operation is Operation.COUNT:
            return Gap(Missing.CLOCK)
        filters = replace(filters, when=None)
    unrecorded = _unrecorded(inquiry, filters) if request.operation is Operation.LIST else ()
    filters = replace(filters, features=tuple(f for f in filters.features if f not in unrecorded))
    matches = matching(inquiry, filters, origin, within)
    if request.operation is Operation.COUNT:
        if found := list(matches):
            inquiry.cite(found[0].source)
            return Tally(Roster(tuple(found), len(found), within, complete=False))
        return _no_match(inquiry, request, origin, within)
    limit = min(request.limit or _PAGE, _PAGE)
    if request.browsing and limit > 1:
        pool = list(islice(matches, pool_size(request)))
        found, more, facets = narrow(inquiry, request, pool, limit)
    else:
        page = list(islice(matches, request.skip, request.skip + limit + 1))
        found, more, facets = page[:limit], len(page) > limit, None
    if not found and (request.skip or request.seen):
        return Gap(Missing.FURTHER_MATCH, search=request)
    if not found:
        return _no_match(inquiry, request, origin, within)
    detailed = len(found) == 1 or bool(filters.when)
    spots = [s for venue in found if (s := _spot(inquiry, venue, origin, filters.when, detailed))]
    nearest_open = None
    first = spots[0].opening
    if len(spots) == 1 and first and first.when and not first.current:
        others = islice(
            matching(inquiry, filters, origin, within),
            request.skip,
            request.skip + _SEARCHED_FOR_AN_OPEN_ONE,
        )
        venue = next((each for each in others if is_open(inquiry, each, first.when)), None)
        nearest_open = _spot(inquiry, venue, origin, first.when, detailed=True) if venue else None
    return Places(tuple(spots), more, nearest_open, hours_ignored, facets, unrecorded)


def matching(
    inquiry: Inquiry, filters: Filters, origin: Entity | None, within: Entity | None
) -> Iterator[Entity]:
    """Nearest first."""
    centre = origin.point if origin and origin.point else inquiry.situation.site.point
    features = list(filters.features)
    if within and within.kind == "street":
        features.append(Feature("street", (within.id,)))
    radius_m = min(filters.radius_m or TOWN_RADIUS_M, TOWN_RADIUS_M)
    for venue in inquiry.knowledge.nearest(
        centre, "venue", categories=filters.categories, features=features, radius_m=radius_m
    ):
        passes = venue != origin and is_offered(inquiry.knowledge, inquiry.situation, venue)
        if passes and (not filters.when or is_open(inquiry, venue, filters.when)):
            yield venue


def _unrecorded(inquiry: Inquiry, filters: Filters) -> tuple[Feature, ...]:
    """A sheet of hotels may give their area, which says nothing of the pharmacies."""
    return tuple(
        each
        for each in filters.features
        if each.attribute.startswith(COLUMN)
        and not is_recorded(inquiry.knowledge, each.attribute, filters.categories)
    )


def _is_here(inquiry: Inquiry, place: Entity) -> bool:
    site = inquiry.situation.site
    if site.city and (place == site.city or place.id in inquiry.stored(site.city, "within")):
        return True
    local = place.kind in ("venue", "street", "event", "landmark")
    return bool(local and place.point and place.point.metres_to(site.point) < TOWN_RADIUS_M)


def _spot(
    inquiry: Inquiry, venue: Entity, origin: Entity | None, when: When | None, detailed: bool
) -> Spot | None:
    route = inquiry.route(venue, origin)
    hours = opening(inquiry, venue, "hours", when, yes_no=True) if detailed else None
    return Spot(route, hours) if route else None


def _no_match(
    inquiry: Inquiry, request: Request, origin: Entity | None, within: Entity | None
) -> Gap:
    """If only the time stood in the way, the nearest one's hours still help."""
    gap = Gap(Missing.MATCH, search=request)
    when = request.filters.when
    if when and (
        venue := next(matching(inquiry, replace(request.filters, when=None), origin, within), None)
    ):
        spot = _spot(inquiry, venue, origin, when, detailed=True)
        return replace(gap, instead=Places((spot,), more=False)) if spot else gap
    return gap
