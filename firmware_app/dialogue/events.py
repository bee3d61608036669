"""Puts what is on into words."""

from firmware_app.dialogue.telling import Scene, Telling
from firmware_app.dialogue.wording import sentences
from firmware_app.messages.findings import Happening, Programme


def tell_programme(programme: Programme, scene: Scene) -> Telling:
    words, happenings = scene.words, programme.happenings
    events = tuple(dict.fromkeys(each.event for each in happenings))
    if scene.request.targets:  # the visitor named it, and asks when it is
        headline = _when(happenings[0], scene)
    else:
        headline = events[0].name if len(events) == 1 else words.say("events.heading")
    entries = "; ".join(_entry(each, scene) for each in happenings)
    more = words.say("places.more") if programme.more else ""
    return Telling(headline, sentences(entries, more), results=events)


def _entry(happening: Happening, scene: Scene) -> str:
    words, when = scene.words, _when(happening, scene)
    if happening.venue:
        when = words.say("events.venue", when=when, venue=scene.the(happening.venue))
    return words.say("events.entry", name=happening.event.name, when=when)


def _when(happening: Happening, scene: Scene) -> str:
    words, starts, ends, now = scene.words, happening.starts, happening.ends, scene.situation.now
    if starts <= now:
        last_day = words.day((ends - ends.resolution).date(), scene.today)
        until = last_day if ends.date() > now.date() else words.time(ends)
        return words.say("events.running", until=until)
    day = words.day(starts.date(), scene.today)
    has_a_time = starts.hour or starts.minute
    return words.say("events.at", day=day, time=words.time(starts)) if has_a_time else day
