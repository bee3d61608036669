"""A field and its value, as an operator types them, in the form in which they are stored."""

from zoneinfo import available_timezones

from firmware_app.importers.sheets import cells
from firmware_app.importers.sheets.categories import category_of, tags_in
from firmware_app.importers.sheets.headers import column
from firmware_app.importers.sheets.hours import hours_with
from firmware_app.importers.sheets.positions import is_on_earth, pair
from firmware_app.knowledge.attributes import attributes
from firmware_app.knowledge.categories import categories, with_broader
from firmware_app.knowledge.records import COLUMN, Value
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.text import words
from firmware_app.messages import GuidepostError, Point
from firmware_app.upkeep.lookup import find_one

_SPECIAL = ("name", "position", "closed")


def attribute_for(field: str, kind: str) -> str:
    """Any header that a sheet could have will do. One that means nothing is a column of its own."""
    if not words(field):
        raise GuidepostError("A fix needs a field, such as hours, phone or position.")
    found = column(field, "places", {})
    meaning = "position" if found.meaning == "location" and kind == "venue" else found.meaning
    for name in ("_".join(words(field)), meaning):
        row = attributes().get(name)
        if name in _SPECIAL:
            return name
        if row and kind in row.of and row.type != "distance" and name != "location":
            return row.reads
        if row and (other := [n for n in row.alternatives if kind in attributes()[n].of]):
            return other[0]
    if "_".join(words(field)) == "height" and kind == "peak":
        return "elevation"
    return COLUMN + found.label


def values_for(knowledge: Knowledge, attribute: str, text: str) -> list[Value]:
    """None for no text, which takes the fact away."""
    if not text:
        return []
    if attribute.startswith(COLUMN):
        return [cells.flag(text) if text.isalpha() and cells.flag(text) else text]
    row = attributes().get(attribute)
    parts = tags_in(text) if row and row.many else [text]
    if attribute == "category":
        return [*with_broader(map(_category, parts))]
    match row.type if row else "flag":
        case "flag":
            if not (flag := cells.flag(text)):
                raise _refusal(attribute, text, "yes, no or limited")
            return [flag]
        case "number":
            unit = f" of {row.unit.replace('_', ' ')}s" if row and row.unit else ""
            if (number := cells.number(text)) is None:
                raise _refusal(attribute, text, f"a plain number{unit}")
            return [number]
        case "hours":
            return [hours_with(text)]
        case "entity":
            return [find_one(knowledge, part).id for part in parts]
        case "term":
            return ["_".join(words(part)) for part in parts]
        case "timezone":
            if not available_timezones().issuperset(parts):
                raise _refusal(attribute, text, "a zone such as Europe/Paris")
            return [*parts]
    return [text]


def point_for(text: str) -> Point:
    point = pair(text)
    if not point or not is_on_earth(point):
        raise _refusal("position", text, "like 60.1702,24.9441")
    return point


def _category(text: str) -> str:
    name = text if text in categories() else category_of(text)
    if not name:
        raise _refusal("category", text, "a kind of place, such as museum or cafe")
    return name


def _refusal(attribute: str, text: str, expected: str) -> GuidepostError:
    return GuidepostError(f"{attribute} must be {expected}, not {text!r}.")
