"""A place's facts, from its tags."""

import re
import textwrap

from firmware_app.importers.osm.classifying import Tags, values
from firmware_app.importers.world.atlas import world_id
from firmware_app.knowledge.records import SHORT_TEXT, Prose, Record

_FLAGS = {"yes": "yes", "designated": "yes", "only": "yes", "no": "no", "limited": "limited"}
_WIFI = {"wlan": "yes", "wifi": "yes", "yes": "yes", "free": "yes", "no": "no"}
_FREE = {"no": "yes", "free": "yes", "donation": "yes", "yes": "no"}
_CONTACTS = {"phone": ("phone", "mobile"), "website": ("website", "url"), "email": ("email",)}
_DIETS = ("vegan", "vegetarian", "halal", "kosher")
_NUMBER_FIRST = {"en", "fr"}  # 10 Downing Street, but Kaivokatu 2
_SIGNIFICANT = {"sight", "place_of_worship", "station", "airport", "park", "theatre", "mall"}
_MINOR = {"office", "building", "place", "artwork"}
_MANY_LANGUAGES = 8


def add_details(place: Record, tags: Tags, language: str) -> None:
    place.add("address", _address(tags, language)).add("hours", tags.get("opening_hours"))
    for attribute, keys in _CONTACTS.items():
        listed = [
            value
            for key in keys
            for form in (key, f"contact:{key}")
            for value in values(tags, form)
        ]
        place.add(attribute, *listed[:1])
    for attribute in ("wheelchair", "outdoor_seating", "takeaway"):
        place.add(attribute, _FLAGS.get(tags.get(attribute, "").lower()))
    offered = values(tags, "internet_access") + values(tags, "wifi")
    place.add("wifi", *[_WIFI[value] for value in offered if value in _WIFI][:1])
    _add_price(place, tags)
    _add_food(place, tags)
    if stars := re.match(r"[1-7](\.5)?", tags.get("stars", "")):
        place.add("stars", float(stars[0]))
    if "embassy" in place.values("category") and re.fullmatch(
        "[A-Za-z]{2}", tags.get("country", "")
    ):
        place.add("represents", world_id("country", tags["country"].upper()))
    add_description(place, tags)


def add_description(place: Record, tags: Tags) -> None:
    for key in ("description", "inscription"):
        if text := tags.get(f"{key}:en") or tags.get(key):
            place.passages.append(Prose(text, key))
    for prose in place.passages[:1]:
        place.add("description", textwrap.shorten(prose.text, SHORT_TEXT, placeholder="…"))


def prior_of(tags: Tags, kinds: list[str], is_facility: bool) -> float:
    """From 0.1 for a bus stop to 0.85 for a cathedral with an article and many translations."""
    if is_facility:
        return 0.1
    base = (
        0.45 if _SIGNIFICANT.intersection(kinds) else 0.2 if _MINOR.intersection(kinds[:1]) else 0.3
    )
    translations = sum(key.startswith("name:") for key in tags)
    fame = 0.15 * ("wikidata" in tags) + 0.1 * ("wikipedia" in tags)
    return base + fame + 0.15 * min(translations / _MANY_LANGUAGES, 1)


def street_name(tags: Tags) -> str:
    return tags.get("addr:street") or tags.get("contact:street") or tags.get("addr:place", "")


def _address(tags: Tags, language: str) -> str:
    if not (street := street_name(tags)):
        return tags.get("addr:full", "")
    number = tags.get("addr:housenumber") or tags.get("contact:housenumber", "")
    return (f"{number} {street}" if language in _NUMBER_FIRST else f"{street} {number}").strip()


def _add_price(place: Record, tags: Tags) -> None:
    fee = tags.get("fee", "")
    # Some mappers put the amount in `fee`, which may also hold the hours when a fee is due.
    amount = tags.get("charge") or (fee if re.match(r"\W?\d", fee) and ":" not in fee else "")
    place.add("price", amount).add("free", _FREE.get(fee.lower(), "no" if amount else None))


def _add_food(place: Record, tags: Tags) -> None:
    listed = re.split("[;,]", tags.get("cuisine", "").lower())
    cuisines = ["_".join(each.split()) for each in listed]
    diets = [key[5:] for key in tags if key.startswith("diet:") and _FLAGS.get(tags[key]) == "yes"]
    diets += [each for each in cuisines if each in _DIETS]
    place.add("cuisine", *cuisines).add("diet", *diets, "vegetarian" if "vegan" in diets else None)
