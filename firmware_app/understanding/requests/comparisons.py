"""Fills in a request to compare things."""

from firmware_app.messages import Context, Operation, Request, Target
from firmware_app.understanding.requests.rankings import ranking, unit_wanted
from firmware_app.understanding.requests.targets import kinds_with, named, remembered
from firmware_app.understanding.words.utterance import Sort, Utterance


def comparison(focus: Utterance, context: Context) -> Request:
    attribute, ascending = ranking(focus.whole, "comparative", "superlative") or ("size", False)
    if focus.says("nearest"):
        attribute, ascending = "distance", True
    kinds, names = kinds_with(attribute), focus.mentions(Sort.NAME)
    if len(names) < 2:
        names = focus.whole.mentions(Sort.NAME)[-2:]
    if attribute == "distance" and ascending and not names and _lists_nearest_first(context):
        return Request(
            attributes=("distance",),
            targets=(Target(context.results[0].name, context.results[:1]),),
        )
    targets = [named(each, focus, kinds) for each in names]
    results = [Target(each.name, (each,)) for each in context.results]
    if not targets and len(results) > 1:  # "which of them is the biggest?" is about the list
        targets = results
    earlier = list(dict.fromkeys([*remembered(focus, kinds, context), *results]))
    alternatives = len(names) > 1 and focus.led_by(names[-1], "or")
    return Request(
        operation=Operation.COMPARE,
        attributes=(attribute,),
        targets=(*earlier[: max(0, 2 - len(targets))], *targets),
        ascending=ascending,
        yes_no=focus.says("than") and not focus.says("asking") and not alternatives,
        unit=unit_wanted(focus),
    )


def _lists_nearest_first(context: Context) -> bool:
    last = context.request
    return bool(last and last.kind == "venue" and not last.origin and len(context.results) > 2)
