"""Reads where a distance is to be measured from."""

from firmware_app.messages import Context, Target
from firmware_app.understanding.requests.targets import kinds_with, remembered, subjects
from firmware_app.understanding.words.utterance import Mention, Sort, Utterance


def origin_in(focus: Utterance, context: Context) -> tuple[Target | None, list[Mention]]:
    """The starting point, if it is not the kiosk, and the mention that names it."""
    kinds, places = kinds_with("distance"), focus.mentions(Sort.NAME, Sort.CATEGORY)
    means = {mark.end for mark in focus.words("by")}  # "by taxi" is not from the taxi rank
    places = [each for each in places if each.sort is Sort.NAME or each.start not in means]
    if len(places) == 1 and any(focus.led_by(it, "from", "near") for it in focus.words("it")):
        in_the_story = subjects(focus.part(0, 0), kinds, context, besides=places)
        return next(iter(in_the_story or remembered(focus, kinds, context)), None), []
    start = _start(focus, places, context)
    if not start:
        return None, []
    return subjects(focus.part(start.start, start.end), kinds, context)[0], [start]


def _start(focus: Utterance, places: list[Mention], context: Context) -> Mention | None:
    from_there = [each for each in places if focus.led_by(each, "from")]
    near_there = [each for each in places if focus.led_by(each, "near")]
    if len(places) > 1:
        both_from_here = focus.led_by(places[1], "and") and not focus.says("between")
        return next(iter(from_there or near_there), None if both_from_here else places[0])
    # One place is a start only if "it" has something else to be.
    if context.request or len(focus.whole.mentions(Sort.NAME)) > 1:
        return next(iter(from_there or near_there * focus.says("it")), None)
    return None
