"""Looks up one attribute of one thing."""

from dataclasses import replace

from firmware_app.answering.events import dates_of
from firmware_app.answering.hours import opening
from firmware_app.answering.inquiry import Inquiry
from firmware_app.answering.profiles import profile
from firmware_app.knowledge.attributes import attributes
from firmware_app.knowledge.spelling import LOCAL_KINDS
from firmware_app.messages import Entity, Operation, Request
from firmware_app.messages.findings import Check, Finding, Gap, Missing, Roster, Statement, Tally


def look_up(
    inquiry: Inquiry, subject: Entity, attribute: str, request: Request, origin: Entity | None
) -> Finding:
    leading = attribute == request.attributes[0]
    verifying = leading and request.operation is Operation.VERIFY
    kind = attributes()[attribute].type
    found: Finding | None
    if kind == "hours" and subject.kind == "event":
        found = dates_of(inquiry, subject)
    elif kind == "hours":
        found = opening(inquiry, subject, attribute, request.filters.when, yes_no=verifying)
    elif kind == "distance":
        found = inquiry.route(_placed(inquiry, subject), origin)
    elif kind == "timezone" and not inquiry.situation.clock_trusted:
        return Gap(Missing.CLOCK)
    elif verifying:
        found = _check(inquiry, subject, attribute, request)
    elif attribute == "location" and subject.kind in LOCAL_KINDS:
        route = inquiry.route(_placed(inquiry, subject))
        found = replace(route, address_first=True) if route else stated(inquiry, subject, "address")
    elif attribute in ("location", "description"):
        found = profile(inquiry, subject, locating=attribute == "location")
    else:
        found = stated(inquiry, subject, attribute)
        if found and leading and request.operation is Operation.COUNT:
            things = tuple(value for value in found.values if isinstance(value, Entity))
            found = Tally(Roster(things, len(things)), found)
    return found or _without(inquiry, subject, attribute)


def stated(inquiry: Inquiry, subject: Entity, attribute: str) -> Statement | None:
    """The attribute, or what is meant by it for this kind of thing, or that of its country."""
    row = attributes()[attribute]
    for name in (attribute, *(row.alternatives if subject.kind in row.of else ())):
        if found := inquiry.statement(subject, name):
            return _with_figure(inquiry, found)
    holders = inquiry.entities(subject, row.via) if row.via else []
    found = inquiry.statement(holders[0], attribute) if len(holders) == 1 else None
    if found and len(found.values) == 1:
        return replace(found, subject=subject)
    if found and row.type != "timezone":  # which of them are this place's is not known
        return found
    if attribute == "elevation" and subject.kind == "peak":  # a range is as high as its summit
        return stated(inquiry, subject, "highest_point")
    if attribute == "neighbours" and inquiry.stored(subject, "landlocked") == ["no"]:
        inquiry.statement(subject, "landlocked")
        return Statement(subject, attribute, ())
    return None


def _with_figure(inquiry: Inquiry, statement: Statement) -> Statement:
    (first, *rest) = statement.values
    if statement.attribute == "free" and first == "no":
        return replace(statement, figure=inquiry.statement(statement.subject, "price"))
    if isinstance(first, Entity) and first.kind == "peak" and not rest:
        return replace(statement, figure=inquiry.statement(first, "elevation"))
    return statement


def _placed(inquiry: Inquiry, subject: Entity) -> Entity:
    """An event is where its venue is."""
    return subject if subject.point else next(iter(inquiry.entities(subject, "venue")), subject)


def _check(inquiry: Inquiry, subject: Entity, attribute: str, request: Request) -> Finding | None:
    if attribute == "description":
        what_it_is = profile(inquiry, subject, locating=False)
        # Whether Scotland or Greenland is a country has no plain yes or no.
        debatable = request.kind == "country" and what_it_is.sort in (
            "territory",
            "constituent country",
        )
        return what_it_is if debatable else Check(subject.kind == request.kind, (), what_it_is)
    claim = tuple(inquiry.value(attribute, each) for each in request.claim)
    reason = stated(inquiry, subject, attribute)
    if not reason:
        return None
    true = tuple(each for each in claim if each in reason.values)
    if attribute == "within":
        places = {
            *reason.values,
            *inquiry.entities(subject, "city"),
            *inquiry.entities(subject, "continent"),
        }
        true = tuple(each for each in claim if each in places)
        # The data says which countries a thing is in, but not every city that it touches.
        if not true and isinstance(claim[0], Entity) and not _placeable(inquiry, subject, claim[0]):
            return None
        return Check(bool(true), true or claim, profile(inquiry, subject, locating=True))
    if attribute == "diet" and not true:  # a map lists some of a menu, never all
        return None
    return Check(bool(true), true or claim, reason)


def _placeable(inquiry: Inquiry, subject: Entity, place: Entity) -> bool:
    if place.kind in ("continent", "country"):
        return True
    abroad = set(inquiry.stored(subject, "country")).isdisjoint(inquiry.stored(place, "country"))
    in_one_spot = subject.kind in ("city", "landmark") and place.kind in ("city", "region")
    bounded = inquiry.stored(place, "feature") != ["area"]  # Lapland has no exact edge
    return abroad or (in_one_spot and bounded and bool(inquiry.stored(subject, place.kind)))


def _without(inquiry: Inquiry, subject: Entity, attribute: str) -> Finding:
    """A fact that is missing, or a question that rests on a mistake about what the thing is."""
    gap = Gap(Missing.FACT, subject=subject, attribute=attribute)
    if subject.kind in attributes()[attribute].of:
        if attribute == "address":
            return replace(gap, instead=inquiry.route(subject))
        return gap
    what_it_is = profile(inquiry, subject, locating=False, brief=True)
    if attribute in ("capital", "country", "continent") and subject.kind in (
        "city",
        "country",
        "continent",
    ):
        return what_it_is
    return replace(gap, instead=what_it_is)
