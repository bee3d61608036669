"""What the words of a sight's name tell, where its tags do not."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from firmware_app.importers.reading import entries, word_table
from firmware_app.importers.spatial_index import SpatialIndex
from firmware_app.knowledge.categories import NAMED_AFTER_OTHERS, with_broader
from firmware_app.knowledge.records import Naming, Record, Role
from firmware_app.language.text import spelling_key, words

_LONGEST_PHRASE = 3  # words
_SHORTEST_PART = 3  # letters of either half of a compound
_LANDMARKS = frozenset(
    {"sight", "place_of_worship", "train_station", "park", "bridge", "tower", "monument", "market"}
    | {"fountain", "theatre", "library", "town_hall", "university", "hospital", "casino"}
    | {"stadium", "beach", "marina", "cemetery"}
)
_BESIDE_M = 500
_DEMOTED_PRIOR = 0.03


class _Part(NamedTuple):
    english: str
    role: str  # nouns, qualifiers, or empty for a word of the name's own
    foreign: bool = False


def sharpened(kinds: list[str], name: str) -> list[str]:
    """A church called "Cathédrale ..." is a cathedral."""
    head = _head(_parts(name))
    for category, rule in word_table("sight")["sharpens"].items():
        if (
            head
            and head.english in rule["nouns"]
            and kinds[0] in rule["of"]
            and category not in kinds
        ):
            return with_broader([category, *kinds])
    return kinds


def add_english_name(record: Record) -> None:
    """ "Alte Brücke" is also "old bridge". Shops and restaurants keep their own names."""
    if record.kind == "venue" and _LANDMARKS.isdisjoint(record.values("category")):
        return
    parts = _parts(record.name)
    head = _head(parts)
    if not head or len(parts) < 2 or any(name.language == "en" for name in record.names):
        return
    if record.kind == "street" and head.english not in ("bridge", "square"):
        return
    rest = [part for part in parts if part is not head]
    translated = [part for part in rest if part.role]
    forms: dict[Role, list[_Part]] = {"alias": [part for part in rest if part.english != "Of"]}
    if (
        translated
        and translated[-1] is rest[-1]
        and translated[-1].english != "Saint"
        and translated != rest
    ):
        forms["partial"] = translated
    for role, form in forms.items():
        text = " ".join(part.english for part in (*form, head))
        if sorted(words(text)) != sorted(words(record.name)):
            record.names.append(Naming(text, role, "en"))


def namesakes_of_sights(places: Sequence[Record]) -> list[Record]:
    """The stops and car parks that are named after a sight nearby, with their priors lowered."""
    sights: SpatialIndex[set[str]] = SpatialIndex(_BESIDE_M)
    for place in places:
        kinds = place.values("category")
        if place.point and kinds[0] not in NAMED_AFTER_OTHERS and _LANDMARKS.intersection(kinds):
            for key in {spelling_key(name.text) for name in place.names} - {""}:
                sights.add(place.point, set(key.split()))
    found = []
    for place in places:
        if place.point and place.name and place.values("category")[0] in NAMED_AFTER_OTHERS:
            own = set(words(place.name))
            if any(own <= sight or sight <= own for _, sight in sights.near(place.point)):
                place.prior = _DEMOTED_PRIOR
                found.append(place)
    return found


def _head(parts: list[_Part]) -> _Part | None:
    """What the thing is: "Jardin du Château" starts with it, and "Schlossgarten" ends with it."""
    nouns = [part for part in parts if part.role == "nouns"]
    if not nouns:
        return None
    if parts[-1] in nouns and not parts[-1].foreign and _Part("Of", "") not in parts:
        return parts[-1]  # the Dom Luís Bridge is no cathedral
    leads = all(part.role for part in parts[: parts.index(nouns[0])])
    if leads and (
        nouns[0].foreign
        or len(parts) == 1
        or parts[parts.index(nouns[0]) + 1 :][:1] == [_Part("Of", "")]
    ):
        return nouns[0]
    return parts[-1] if parts[-1] in nouns else None


def _parts(name: str) -> list[_Part]:
    said = words(re.sub("['\u2019](?!s\\b)", " ", name))
    known, parts, position = _translations(), [], 0
    links = entries(word_table("sight")["joining"]["links"])
    while position < len(said):
        for size in range(min(_LONGEST_PHRASE, len(said) - position), 0, -1):
            if found := known.get(" ".join(said[position : position + size])):
                parts.append(
                    _Part(*found, foreign=words(found[0]) != said[position : position + size])
                )
                break
        else:
            parts += _compound(said[position]) if said[position] not in links else []
        position += size
    return parts


def _compound(word: str) -> list[_Part]:
    known = _translations()
    for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
        start, end = known.get(word[:cut]), known.get(word[cut:])
        is_long = len(word) - cut > 4 and end != (
            "cathedral",
            "nouns",
        )  # not Hamburg or Westminster
        if end and end[1] == "nouns" and (start or is_long):
            first = _Part(start[0], "qualifiers") if start else _Part(word[:cut].title(), "")
            return [first, _Part(*end)]
    return [_Part(word.title(), "")]


@cache
def _translations() -> dict[str, tuple[str, str]]:
    return {
        spelling_key(text): (english, role)
        for role in ("qualifiers", "nouns")
        for english, listed in word_table("sight")[role].items()
        for text in (english, *entries(listed))
    }
