"""Puts the facets that narrow a list of places into words."""

from firmware_app.dialogue.telling import Scene
from firmware_app.dialogue.wording import Wording, capitalised
from firmware_app.knowledge.facets import YES, normal_form
from firmware_app.knowledge.records import COLUMN
from firmware_app.messages import Choice, Feature
from firmware_app.messages.findings import Facets


def offer(facets: Facets, scene: Scene) -> tuple[Choice, ...]:
    choices = [Choice(facet_label(each, scene.words), search) for each, search in facets.offered]
    return (*choices, *([scene.something_else(facets.otherwise)] if facets.otherwise else ()))


def column_label(feature: Feature, words: Wording) -> str:
    """ "Parking", or "area: north"."""
    label = feature.attribute.removeprefix(COLUMN)
    if feature.values == YES:
        return label
    distinct = {normal_form(str(each)): str(each) for each in feature.values}
    return words.say("narrowing.column", label=label, value=words.listed(distinct.values(), "or"))


def facet_label(facet: Feature, words: Wording) -> str:
    value = facet.values[0]
    if facet.attribute.startswith(COLUMN):
        return capitalised(column_label(facet, words))
    if facet.attribute == "category":
        return capitalised(words.terms.word("category", str(value), plural=True))
    said = f"{value:g}" if isinstance(value, float) else str(value).replace("_", " ")
    return capitalised(words.say(f"facets.{facet.attribute}", value=said))
