"""Reads what things are to be ranked by, how many are wanted, and in what unit."""

from firmware_app.understanding.words.utterance import Sort, Utterance

SOME = 5  # results, when a visitor asks in the plural


def ranking(clause: Utterance, *groups: str) -> tuple[str, bool] | None:
    """The attribute, and whether the least comes first. A measure outranks the adjective's own."""
    value = next((found for group in groups if (found := clause.value(group))), None)
    measure = clause.value("measure")
    if not value and not measure:
        return None
    ascending = (value or "").startswith("-") or bool(clause.marks("least"))
    attribute = (value or "").removeprefix("-")
    if measure and attribute not in ("density", "distance"):
        attribute = measure
    return attribute, ascending


def how_many_wanted(clause: Utterance, plural: bool) -> int | None:
    """One, a number, some, or None for all."""
    measuring = {mark.start for mark in (*clause.marks("unit", "duration"), *clause.words("star"))}
    for number in clause.marks("number"):
        in_a_time = any(each.overlaps(number) for each in clause.mentions(Sort.WHEN))
        if plural and number.end not in measuring and not in_a_time and int(number.term.value):
            return int(number.term.value)
    if plural and clause.marks("amount") and clause.marks("amount")[0].term.value == "all":
        return None
    return SOME if plural else 1


def unit_wanted(focus: Utterance) -> str | None:
    """Not one from the story: "my feet are killing me, how far is it?"."""
    whole = focus.whole
    units = [
        mark
        for mark in whole.marks("unit")
        if focus.start <= mark.start < focus.end
        or whole.led_by(mark, "in", "how_many", "or")
        or whole.tokens[mark.start].after_pause
    ]
    return units[-1].term.value if units else None
