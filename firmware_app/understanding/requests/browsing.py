"""Tells a request for one place from one that leaves the choice open."""

from firmware_app.knowledge.categories import categories, with_broader
from firmware_app.messages import Filters
from firmware_app.understanding.requests.rankings import SOME, how_many_wanted
from firmware_app.understanding.words.utterance import Sort, Utterance


def is_precise(focus: Utterance) -> bool:
    """Whether it asks for the nearest, the second or so many."""
    counted = how_many_wanted(focus, plural=True) not in (None, 1, SOME) or any(
        number.end == things.start
        for number in focus.marks("number")
        for things in focus.mentions(Sort.CATEGORIES)
    )
    listed = counted and bool(focus.mentions(Sort.CATEGORIES) or focus.says("places"))
    return focus.whole.says("nearest", "next", "far") or listed or bool(focus.marks("ordinal"))


def made_precise(wanted: tuple[str, ...], whole: Utterance) -> tuple[str, ...]:
    """ "We need somewhere to stay. Maybe a hostel"."""
    if len(wanted) != 1 or not categories()[wanted[0]].chosen:
        return wanted
    for mention in whole.mentions(Sort.CATEGORY, Sort.CATEGORIES):
        category = mention.terms[0].value
        known = whole.led_by(mention, "article", "own", "near", "in", "from", "denial")
        worth_a_visit = wanted == ("sight",) and not categories()[category].chosen
        if (
            not known
            and category not in wanted
            and (worth_a_visit or wanted[0] in with_broader([category]))
        ):
            return (category,)
    return wanted


def is_a_matter_of_taste(filters: Filters) -> bool:
    """Any pharmacy will do, but one chooses where to eat, unless set on a pizza."""
    decided = any(each.attribute in ("cuisine", "diet") for each in filters.features)
    return not decided and any(categories()[each].chosen for each in filters.categories)
