"""Fills in a search of the town, for places or for events."""

from dataclasses import replace
from datetime import datetime, time, timedelta

from firmware_app.knowledge.categories import with_broader
from firmware_app.messages import Context, Filters, Operation, Request, Target, When
from firmware_app.messages.places import WALKED_M_A_MINUTE
from firmware_app.understanding.requests.browsing import (
    is_a_matter_of_taste,
    is_precise,
    made_precise,
)
from firmware_app.understanding.requests.place_filters import (
    amenities_in,
    category_filters,
    is_landmark,
    tastes_in,
    unmet_descriptions,
)
from firmware_app.understanding.requests.rankings import SOME, how_many_wanted, unit_wanted
from firmware_app.understanding.requests.targets import (
    REGIONS,
    kinds_with,
    named,
    refers_back,
    remembered,
    subjects,
)
from firmware_app.understanding.words.tagger import NEEDS
from firmware_app.understanding.words.times import read_time
from firmware_app.understanding.words.utterance import Mention, Sort, Utterance, positions

_GO_BY_THEIR_HOURS = frozenset({"food", "bar", "shop", "sight", "pharmacy", "library", "bank"})
_PLANNED_FROM_AFAR = frozenset({"accommodation", "sight"})
_LATE, _SMALL_HOURS = time(22), time(4, 30)
_METRES = {"metre": 1, "kilometre": 1000, "mile": 1609.344, "foot": 0.3048, "yard": 0.9144}


def place_search(
    focus: Utterance, operation: Operation, context: Context, now: datetime
) -> Request:
    """Constraints may be anywhere: "I'm vegan, where can we eat? Somewhere with wifi"."""
    whole = focus.whole
    filters = category_filters(focus)
    only_a_symptom = focus.marks("ailment", "feeling") and not focus.mentions()
    if not filters.categories or only_a_symptom:
        filters = category_filters(whole)
    elif filters.categories == ("shop",) and any(focus.led_by(e, "for") for e in focus.words("it")):
        filters = category_filters(whole)  # "I need a toy, where's a shop for that?"
    filters = replace(filters, categories=made_precise(filters.categories, whole))
    if filters.categories[:1] in (("food",), ("restaurant",), ("cafe",)):
        settled = focus.mentions(Sort.CATEGORY) or filters.features
        afterthought = () if filters.features else tastes_in(whole.part(focus.end, whole.end))
        stated = [
            each
            for each in tastes_in(whole)
            if each.attribute == "diet" or not settled or each in afterthought
        ]
        if stated:
            serving = ("cafe",) if filters.categories == ("cafe",) else ("food",)
            filters = Filters(serving, tuple(dict.fromkeys((*filters.features, *stated))))
    # Out of the request itself, "free" is more often about time than money.
    amenities = [
        f for f in amenities_in(whole) if f.attribute != "free" or f in amenities_in(focus)
    ]
    origin, within = _whereabouts(focus, context, filters)
    plural = bool(focus.mentions(Sort.CATEGORIES)) or focus.says("places")
    limit = how_many_wanted(focus, plural)
    browsing = not is_precise(focus) and (plural or is_a_matter_of_taste(filters))
    return Request(
        operation=operation,
        kind="venue",
        filters=Filters(
            filters.categories,
            (*filters.features, *amenities),
            _open_at(focus, filters, now),
            within,
            _radius_m(whole),
        ),
        origin=origin,
        skip=int(focus.value("ordinal") or 1) - 1,
        limit=SOME if browsing and limit == 1 else limit,
        browsing=browsing,
        unit=None if _radius_m(whole) else unit_wanted(focus),
        judged=bool(positions(focus.words("best")) - positions(focus.marks(*NEEDS))),  # "top up"
        unchecked=unmet_descriptions(focus, filters),
    )


def event_search(focus: Utterance, context: Context, now: datetime) -> Request:
    whole = focus.whole
    kinds = tuple(mark.term.value for mark in whole.marks("event_kind"))
    venue = subjects(focus, ("venue",), context) if focus.mentions(Sort.NAME, Sort.CATEGORY) else ()
    if not venue and focus.says("it") and not focus.says("polar"):
        venue = subjects(focus, ("venue",), context) or remembered(focus, ("venue",), context)
    when = read_time(focus.mentions(Sort.WHEN) or whole.mentions(Sort.WHEN), now)
    filters = Filters(kinds, amenities_in(focus), when, next(iter(venue), None))
    return Request(operation=Operation.LIST, kind="event", filters=filters, limit=SOME)


def _whereabouts(
    focus: Utterance, context: Context, filters: Filters
) -> tuple[Target | None, Target | None]:
    """The place to search around, or else the street or town to search in."""
    kinds = kinds_with("distance")
    constraints = [each for each in focus.whole.mentions(Sort.NAME) if focus.led_by(each, "near")]
    if _PLANNED_FROM_AFAR.intersection(with_broader(filters.categories)) and not focus.says(
        "here", "nearest", "nearby"
    ):
        constraints += [  # "we have two nights in Rome, which hotel?"
            each
            for each in focus.whole.mentions(Sort.NAME)
            if focus.led_by(each, "in") and each.links and each.links[0].entity.kind in REGIONS
        ]
    mentions = [
        each for each in focus.mentions(Sort.NAME) or constraints if _may_say_where(each, focus)
    ]
    if any(each.attribute == "represents" for each in filters.features):
        mentions = [each for each in mentions if not each.linked("country")]
    landmarks = [each for each in focus.mentions(Sort.CATEGORY) if is_landmark(each, focus)]
    if mentions:
        town = focus.led_by(mentions[-1], "in") and any(
            link.exact for link in mentions[-1].linked("city")
        )
        local = any(link.exact for link in mentions[-1].linked("venue", "street"))
        target = named(mentions[-1], focus, REGIONS if town and not local else kinds)
    elif landmarks:
        target = subjects(focus.part(landmarks[0].start, landmarks[0].end), kinds, context)[0]
    elif refers_back(focus) and (
        found := subjects(focus.part(0, 0), kinds, context, focus.mentions())
        or remembered(focus, kinds, context)
    ):
        target = found[0]
    else:
        return None, None
    kind = target.entities[0].kind if target.entities else None
    on_a_street = kind == "street" and bool(mentions) and focus.led_by(mentions[-1], "in")
    on_a_street &= not any(map(str.isdigit, target.said))  # at a house number is around it
    return (None, target) if kind in REGIONS or on_a_street else (target, None)


def _may_say_where(name: Mention, focus: Utterance) -> bool:
    """Not a destination, as in "the bus to Salthill", nor a make, as in "an Aran jumper"."""
    if focus.led_by(name, "offering") or any(e.start == name.end for e in focus.marks("goods")):
        return False
    if focus.led_by(name, "to", "for") and not (
        focus.says("nearest") or focus.led_by(name, "near")
    ):
        return bool(name.linked("venue", "street")) and not focus.marks("vehicle")
    return True


def _open_at(focus: Utterance, filters: Filters, now: datetime) -> When | None:
    asks_open = focus.whole.says("open", "always")
    if not asks_open and not _GO_BY_THEIR_HOURS.intersection(with_broader(filters.categories)):
        return None  # "a bed for tonight": such places seldom list hours
    mentions = focus.mentions(Sort.WHEN) or (focus.whole.mentions(Sort.WHEN) if asks_open else [])
    if not asks_open:  # "now I need a bank" is a change of subject
        mentions = [
            each
            for each in mentions
            if each.terms[0].group != "now"
            or not focus.part(each.end, each.end + 1).says("speaker")
        ]
    if when := read_time(mentions, now):
        return when
    moment = now
    if focus.whole.says("always"):  # what is open in the small hours is open round the clock
        moment = datetime.combine(now.date() + timedelta(days=1), _SMALL_HOURS, now.tzinfo)
    elif focus.whole.says("late") and now.time() > _SMALL_HOURS:
        moment = max(now, datetime.combine(now.date(), _LATE, now.tzinfo))
    return When(moment, moment) if asks_open else None


def _radius_m(utterance: Utterance) -> float | None:
    for number in utterance.marks("number"):
        following = utterance.part(number.end, number.end + 1)
        if utterance.led_by(number, "within"):
            if following.value("unit") in _METRES:
                return int(number.term.value) * _METRES[following.value("unit") or ""]
            if minutes := following.value("duration"):
                return int(number.term.value) * int(minutes) * WALKED_M_A_MINUTE
    return None
