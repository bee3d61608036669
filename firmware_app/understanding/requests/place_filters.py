"""Reads what sort of place is wanted: its category, its cuisine and what it must offer."""

from firmware_app.knowledge.categories import with_broader
from firmware_app.language.text import words
from firmware_app.messages import Feature, Filters
from firmware_app.understanding.words.tagger import NEEDS
from firmware_app.understanding.words.utterance import Mark, Mention, Sort, Utterance

_MOST_STARS = 5
_VAGUE = ("shop", "sight")  # these give way to a need: "a shop that sells stamps"
_SERVES_ANY_CUISINE = ("restaurant", "food")


def category_filters(clause: Utterance) -> Filters:
    """The categories that a clause names or needs, as narrowed by "Thai", "vegan" or "Dutch"."""
    categories = _named_categories(clause)
    if not categories or categories[0] in _VAGUE:
        categories = needed_categories(clause) or categories
    if "embassy" in categories:
        countries = [
            link.entity.id
            for mention in clause.mentions() + clause.whole.mentions()[::-1]
            for link in mention.linked("country")[:1]
        ]
        return Filters(categories, tuple(Feature("represents", (id,)) for id in countries[:1]))
    tastes = tastes_in(clause)
    if categories and "food" not in with_broader(categories):  # a bakery may still be gluten free
        return Filters(categories, tuple(each for each in tastes if each.attribute == "diet"))
    if tastes and (not categories or categories[0] in _SERVES_ANY_CUISINE):
        categories = ("food",)  # a pizzeria may be mapped as fast food
    return Filters(categories, tastes)


def unmet_descriptions(clause: Utterance, filters: Filters) -> tuple[str, ...]:
    """Words before a category that no filter stands for: "an Irish pub", "the biggest park"."""
    nouns = {each.start for each in clause.mentions(Sort.CATEGORY, Sort.CATEGORIES)}
    used = any(each.attribute in ("cuisine", "diet", "represents") for each in filters.features)
    adjectives = [] if used else clause.mentions(Sort.ADJECTIVE)
    described: list[Mention | Mark] = [*adjectives, *clause.marks("superlative", "comparative")]
    return tuple(
        clause.text(each)
        for each in described
        if each.end in nouns and not clause.tokens[each.end].after_pause
        if isinstance(each, Mention) or "distance" not in each.term.value
    )


def needed_categories(clause: Utterance) -> tuple[str, ...]:
    """Of several needs, the most fully worded: in "eat ice cream" it is the ice cream."""
    needs = [
        mark
        for mark in clause.marks(*NEEDS)
        if not (
            mark.term.group == "vehicle"
            and clause.led_by(mark, "in", "from")
            and not clause.says("where")
        )
    ]
    starts = {mark.start for mark in needs}
    needs = [mark for mark in needs if mark.end not in starts]  # "a cold" in "a cold beer"
    if not needs:  # "where can I swap these dollars?"
        return ("currency_exchange",) if clause.mentions(Sort.CURRENCY) else ()
    best = max(
        needs, key=lambda mark: (mark.end - mark.start, mark.term.group != "activity", mark.start)
    )
    return tuple(best.term.value.split("+"))


def tastes_in(clause: Utterance) -> tuple[Feature, ...]:
    """Any one cuisine will do, but every diet must be met."""
    tastes = [taste(mention, clause) for mention in clause.mentions(Sort.ADJECTIVE)]
    cuisines = tuple(
        value for each in tastes if each.attribute == "cuisine" for value in each.values
    )
    diets = tuple(dict.fromkeys(each for each in tastes if each.attribute == "diet"))
    return (Feature("cuisine", cuisines), *diets) if cuisines else diets


def taste(mention: Mention, utterance: Utterance) -> Feature:
    if mention.terms:
        return Feature(mention.terms[0].group, tuple(mention.terms[0].value.split("+")))
    return Feature("cuisine", ("_".join(words(utterance.text(mention))),))


def amenities_in(clause: Utterance) -> tuple[Feature, ...]:
    flags = dict.fromkeys(mark.term.value for mark in clause.marks("feature"))
    rating = [Feature("stars", stars)] if (stars := _stars_in(clause)) else []
    return (*(Feature(flag, ("yes",)) for flag in flags), *rating)


def _stars_in(clause: Utterance) -> tuple[float, ...]:
    """ "Four stars", "a star rating of 4", "three or four star" and "at least three stars"."""
    numbers, units = clause.marks("number"), {star.start for star in clause.words("star")}
    rated = [each for each in numbers if each.end in units or clause.led_by(each, "rated")]
    joined = {each.start - 1 for each in rated if clause.led_by(each, "or", "to")}
    stars = [int(each.term.value) for each in numbers if each in rated or each.end in joined]
    if not stars:
        return ()
    most = _MOST_STARS if clause.says("at_least") else max(stars)
    return tuple(map(float, range(min(stars), min(most, min(stars) + _MOST_STARS) + 1)))


def _named_categories(clause: Utterance) -> tuple[str, ...]:
    """Not one that only says where: "a cafe near the station"."""
    mentions = clause.mentions(Sort.CATEGORY, Sort.CATEGORIES)
    sought = [each for each in mentions if not is_landmark(each, clause)]
    sought = [each for each in sought if not clause.led_by(each, "own")] or sought  # "my hotel"
    joined = [each for each in sought[1:] if clause.led_by(each, "or", "and")]
    return tuple(each.terms[0].value for each in (*sought[:1], *joined))


def is_landmark(mention: Mention, clause: Utterance) -> bool:
    earlier = clause.part(clause.start, mention.start)
    after_the_wish = earlier.mentions() or earlier.marks(*NEEDS) or earlier.says("nearest")
    return clause.led_by(mention, "near") or bool(
        after_the_wish
        and clause.led_by(mention, "in", "from", "to")
        and clause.led_by(mention, "article")
    )
