"""Puts a search for places in town, and what it found, into words."""

from collections.abc import Iterable
from dataclasses import replace

from firmware_app.dialogue.facets import column_label, offer
from firmware_app.dialogue.openings import holiday_warning, state
from firmware_app.dialogue.routes import directions, distance, way
from firmware_app.dialogue.telling import Scene, Telling
from firmware_app.dialogue.wording import sentences
from firmware_app.knowledge.records import COLUMN
from firmware_app.messages import Choice, Feature, ReplyKind, Request
from firmware_app.messages.findings import Options, Places, Spot


def tell_places(places: Places, scene: Scene) -> Telling:
    words, request, spots = scene.words, scene.request, places.spots
    routes = [spot.route for spot in spots]
    notes = [
        words.say("places.judged") if request.judged else "",
        unchecked(scene, places.unrecorded),
        words.say("hours.no_clock") if places.hours_ignored else "",
        *dict.fromkeys(holiday_warning(spot.opening, scene) for spot in spots if spot.opening),
    ]
    if len(spots) == 1:
        headline = words.say(
            "places.one", name=scene.name(routes[0].subject), distance=distance(routes[0], scene)
        )
        hours = state(spots[0].opening, scene) if spots[0].opening else ""
        other = places.nearest_open
        instead = words.say("places.nearest_open", place=_entry(other, scene)) if other else ""
        detail = sentences(directions(routes[0], scene), hours, instead, *notes)
    else:
        features = tuple(f for f in request.filters.features if f not in places.unrecorded)
        checked = replace(request, filters=replace(request.filters, features=features))
        form = "narrowing.other_places" if request.seen else "places.several"
        headline = words.say(form, places=sought(checked, scene, plural=True))
        if origin := routes[0].origin:
            form = "narrowing.near" if request.seen else "places.near"
            headline = words.say(form, places=headline, origin=scene.the(origin))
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


def _entry(spot: Spot, scene: Scene) -> str:
    notes = [way(spot.route, scene), *([state(spot.opening, scene)] if spot.opening else [])]
    return scene.words.say(
        "places.entry", name=scene.name(spot.route.subject), notes=", ".join(notes)
    )
