"""Puts the way to a place into words."""

from math import ceil

from firmware_app.dialogue.telling import Scene, Telling
from firmware_app.dialogue.wording import sentences
from firmware_app.messages import Entity
from firmware_app.messages.findings import Route
from firmware_app.messages.places import WALKED_M_A_MINUTE

_SURELY_WALKABLE_M = 1000
_WALKABLE_M = 5000
_AT_HAND_M = 15
_SPREAD_OUT = ("continent", "country", "region", "sea", "desert")


def distance(route: Route, scene: Scene) -> str:
    figures = 2 if route.metres < _WALKABLE_M else 3
    return scene.words.quantity(round(route.metres), "distance", scene.request.unit, figures)


def way(route: Route, scene: Scene) -> str:
    words = scene.words
    if route.metres < _AT_HAND_M:  # nearer than the map is exact, so a direction would mislead
        return words.say("routes.beside" if route.origin else "routes.right_here")
    return words.say(
        "routes.way", distance=distance(route, scene), direction=words.direction(route.bearing)
    )


def tell_route(route: Route, scene: Scene) -> Telling:
    headline = route.address if route.address_first and route.address else way(route, scene)
    return Telling(headline, directions(route, scene), (round(route.metres),))


def directions(route: Route, scene: Scene) -> str:
    words = scene.words
    parts = {
        "subject": _end(scene.in_full(route.subject), route.subject, scene),
        "way": way(route, scene),
        "origin": _end(scene.the(route.origin), route.origin, scene)
        if route.origin
        else words.say("routes.here"),
        "minutes": ceil(route.metres / WALKED_M_A_MINUTE),
    }
    # What only the world's tables know may well lie across water.
    walkable_m = _WALKABLE_M if route.subject.source != "world" else _SURELY_WALKABLE_M
    form = (
        "at_hand" if route.metres < _AT_HAND_M else "walk" if route.metres < walkable_m else "far"
    )
    is_news = route.near_street and route.near_street != parts["origin"]
    address = words.say("routes.near_street", street=route.near_street) if is_news else ""
    if route.address:
        address = words.say("routes.address", address=route.address)
    return sentences(words.say(f"routes.{form}", **parts), address)


def _end(name: str, place: Entity, scene: Scene) -> str:
    """A country's border may be far nearer than the one point that stands for it."""
    return scene.words.say("routes.middle", place=name) if place.kind in _SPREAD_OUT else name
