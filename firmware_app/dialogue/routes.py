"""Puts places in town, and the way to them, into words."""

from collections.abc import Iterable
from dataclasses import replace
from math import ceil

from firmware_app.dialogue.facets import column_label, offer
from firmware_app.dialogue.openings import holiday_warning, state
from firmware_app.dialogue.telling import Scene, Telling
from firmware_app.dialogue.wording import capitalised, sentences
from firmware_app.knowledge.records import COLUMN
from firmware_app.messages import Choice, Feature, ReplyKind, Request
from firmware_app.messages.findings import Options, Places, Programme, Route, Spot, Whereabouts
from firmware_app.messages.places import WALKED_M_A_MINUTE

_SURELY_WALKABLE_M = 1000
_WALKABLE_M = 5000
_AT_HAND_M = 15


def distance(route: Route, scene: Scene) -> str:
    figures = 2 if route.metres < _WALKABLE_M else 3
    return scene.words.quantity(round(route.metres), "distance", scene.request.unit, figures)


def way(route: Route, scene: Scene) -> str:
    words = scene.words
    return words.say(
        "routes.way", distance=distance(route, scene), direction=words.direction(route.bearing)
    )


def tell_route(route: Route, scene: Scene) -> Telling:
    headline = route.address if route.address_first and route.address else way(route, scene)
    return Telling(headline, _directions(route, scene), (round(route.metres),))


def tell_places(places: Places, scene: Scene) -> Telling:
    words, request, spots = scene.words, scene.request, places.spots
    routes = [spot.route for spot in spots]
    notes = [
        words.say("places.judged") if request.judged else "",
        unchecked(scene, places.unrecorded),
        words.say("hours.no_clock") if places.hours_ignored else "",
        *{holiday_warning(spot.opening, scene) for spot in spots if spot.opening},
    ]
    if len(spots) == 1:
        headline = words.say(
            "places.one", name=scene.name(routes[0].subject), distance=distance(routes[0], scene)
        )
        hours = state(spots[0].opening, scene) if spots[0].opening else ""
        other = places.nearest_open
        instead = words.say("places.nearest_open", place=_entry(other, scene)) if other else ""
        detail = sentences(_directions(routes[0], scene), hours, instead, *notes)
    else:
        features = tuple(f for f in request.filters.features if f not in places.unrecorded)
        checked = replace(request, filters=replace(request.filters, features=features))
        form = "narrowing.other_places" if request.seen else "places.several"
        headline = words.say(form, places=sought(checked, scene, plural=True))
        if origin := routes[0].origin:
            headline = words.say("places.near", places=headline, origin=scene.the(origin))
        entries = "; ".join(_entry(spot, scene) for spot in spots)
        onward = "narrowing.invitation" if places.facets else "places.more"
        detail = sentences(entries, *notes, words.say(onward) if places.more else "")
    values = tuple(round(route.metres) for route in routes)
    choices = offer(places.facets, scene) if places.facets else ()
    results = tuple(route.subject for route in routes)
    return Telling(headline, detail, values, results, choices=choices)


def unchecked(scene: Scene, unrecorded: Iterable[Feature] = ()) -> str:
    """Owns up to the conditions that the answer leaves out."""
    words = scene.words
    conditions = (*scene.request.unchecked, *(column_label(each, words) for each in unrecorded))
    quoted = words.listed(words.say("places.quoted", words=each) for each in conditions)
    return words.say("places.unchecked", conditions=quoted) if conditions else ""


def sought(search: Request, scene: Scene, *, plural: bool) -> str:
    """What a search was for: "vegan restaurants with wifi"."""
    words, filters = scene.words, search.filters
    group = "event_kind" if search.kind == "event" else "category"
    nouns = [words.terms.word(group, each, plural=plural) for each in filters.categories]
    noun = words.listed(nouns, "or") or words.terms.word(
        "kind", search.kind or "venue", plural=plural
    )
    for feature in filters.features:
        value = feature.values[0]
        if feature.attribute == "feature":  # an ocean, and not just a sea
            noun = words.terms.word("kind", str(value), plural=plural)
        term = (
            words.listed((f"{each:g}" for each in feature.values), "or")
            if isinstance(value, float)
            else scene.findings.names.get(value) or words.term(value)
        )
        noun = (
            words.table("features").get(feature.attribute, "{noun}").format(noun=noun, value=term)
        )
    own = [column_label(f, words) for f in filters.features if f.attribute.startswith(COLUMN)]
    if own:
        noun = words.say("own.with_column", noun=noun, label=", ".join(own))
    return words.say("places.open", noun=noun) if filters.when and search.kind == "venue" else noun


def tell_options(options: Options, scene: Scene) -> Telling:
    words, routes = scene.words, [route for route, _ in options.options]
    names = [scene.name(route.subject) for route in routes]
    labels = [
        name
        if names.count(name) == 1
        else words.say("places.entry", name=name, notes=route.address or way(route, scene))
        for name, route in zip(names, routes, strict=True)
    ]
    choices = tuple(
        Choice(label, request, route.subject)
        for label, (route, request) in zip(labels, options.options, strict=True)
    )
    return Telling(
        words.say("talk.which"),
        words.say("talk.how_to_choose"),
        kind=ReplyKind.CLARIFY,
        choices=choices,
    )


def tell_programme(programme: Programme, scene: Scene) -> Telling:
    words, happenings, entries, times = scene.words, programme.happenings, [], []
    for event, starts, ends, venue in happenings:
        day = words.day(starts.date(), scene.today)
        if starts <= scene.situation.now:
            lasting = ends.date() > scene.situation.now.date()
            until = (
                words.day((ends - ends.resolution).date(), scene.today)
                if lasting
                else words.time(ends)
            )
            when = words.say("events.running", until=until)
        else:
            timed = starts.hour or starts.minute
            when = words.say("events.at", day=day, time=words.time(starts)) if timed else day
        where = words.say("events.venue", when=when, venue=scene.the(venue)) if venue else when
        times.append(when)
        entries.append(words.say("events.entry", name=event.name, when=where))
    events = tuple(dict.fromkeys(each.event for each in happenings))
    headline = (
        times[0]
        if scene.request.targets
        else events[0].name
        if len(events) == 1
        else words.say("events.heading")
    )
    more = words.say("places.more") if programme.more else ""
    return Telling(headline, sentences("; ".join(entries), more), results=events)


def tell_whereabouts(found: Whereabouts, scene: Scene) -> Telling:
    words, site, near = scene.words, scene.situation.site, found.nearest_address
    town = site.city.name if site.city else ""
    spot = site.description or (
        words.say("here.near", address=near.address, name=near.subject.name) if near else ""
    )
    stands = words.say(
        "here.stands",
        spot=", ".join(filter(None, (spot, town))),
        lat=site.point.lat,
        lon=site.point.lon,
    )
    if found.emergency_number is None:
        return Telling(capitalised(spot or town), sentences(stands))
    aid = found.defibrillator
    return Telling(
        words.say("here.call", number=found.emergency_number or words.say("here.any_number")),
        sentences(
            words.say("here.cannot_call"),
            stands,
            words.say("here.defibrillator", way=way(aid, scene)) if aid else "",
        ),
    )


def _directions(route: Route, scene: Scene) -> str:
    words = scene.words
    parts = {
        "subject": scene.in_full(route.subject),
        "way": way(route, scene),
        "origin": scene.the(route.origin) if route.origin else words.say("routes.here"),
        "minutes": ceil(route.metres / WALKED_M_A_MINUTE),
    }
    # What only the world's tables know may well lie across water.
    walkable_m = _WALKABLE_M if route.subject.source != "world" else _SURELY_WALKABLE_M
    form = (
        "at_hand" if route.metres < _AT_HAND_M else "walk" if route.metres < walkable_m else "far"
    )
    address = words.say("routes.near_street", street=route.near_street) if route.near_street else ""
    if route.address:
        address = words.say("routes.address", address=route.address)
    return sentences(words.say(f"routes.{form}", **parts), address)


def _entry(spot: Spot, scene: Scene) -> str:
    notes = [way(spot.route, scene), *([state(spot.opening, scene)] if spot.opening else [])]
    return scene.words.say(
        "places.entry", name=scene.name(spot.route.subject), notes=", ".join(notes)
    )
