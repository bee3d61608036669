"""Says where the kiosk stands and, in an emergency, what to call."""

from firmware_app.dialogue.routes import way
from firmware_app.dialogue.telling import Scene, Telling
from firmware_app.dialogue.wording import capitalised, sentences
from firmware_app.messages.findings import Whereabouts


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
