"""Where the kiosk stands, as someone would tell it on the phone."""

from dataclasses import replace
from itertools import islice

from firmware_app.answering.inquiry import Inquiry
from firmware_app.answering.notices import is_offered
from firmware_app.messages.findings import Whereabouts

_ADDRESS_RADIUS_M = 300
_DEFIBRILLATOR_RADIUS_M = 1000
_VENUES_TRIED = 50


def whereabouts(inquiry: Inquiry) -> Whereabouts:
    venues = inquiry.knowledge.nearest(
        inquiry.situation.site.point, "venue", radius_m=_ADDRESS_RADIUS_M
    )
    addressed = (
        each
        for each in islice(venues, _VENUES_TRIED)
        if each.name and inquiry.stored(each, "address")
    )
    venue = next(addressed, None)
    return Whereabouts(inquiry.route(venue) if venue else None)


def emergency(inquiry: Inquiry) -> Whereabouts:
    site, knowledge = inquiry.situation.site, inquiry.knowledge
    numbers = inquiry.stored(site.country, "emergency_number") if site.country else []
    aids = knowledge.nearest(
        site.point, "venue", categories=["defibrillator"], radius_m=_DEFIBRILLATOR_RADIUS_M
    )
    aid = next((each for each in aids if is_offered(knowledge, inquiry.situation, each)), None)
    return replace(
        whereabouts(inquiry),
        emergency_number=next(map(str, numbers), ""),
        defibrillator=inquiry.route(aid) if aid else None,
    )
