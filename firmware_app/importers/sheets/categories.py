"""What sort of place or event a row is, from its tags, its name and the name of its file."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache

from firmware_app.importers.reading import entries, word_table
from firmware_app.knowledge.categories import categories, with_broader
from firmware_app.language.terms import Terms
from firmware_app.language.text import spelling_key, words
from firmware_app.settings.paths import ENGLISH_DIR

_GENERAL = frozenset({"attraction", "sight", "food", "shop", "accommodation", "public_transport"})
_LONGEST_PHRASE = 4  # words
_MOST_FAMILIES = 2  # a hotel may be a restaurant, but what is everything is none of them
_MOST_TAGS = 8


def tags_in(cell: str) -> list[str]:
    return [tag for part in re.split(r"[,;|]", cell) if (tag := part.strip())]


def place_categories(name: str, cells: Sequence[str], hint: str) -> list[str]:
    """`cells` are the row's category columns, the most exact first. `hint` is the file's name."""
    named = _named(name)
    hinted = category_of(hint)
    found = next(filter(None, (list(_tagged(cell, named)) for cell in cells)), [])
    if not found:
        fits = named and (not hinted or hinted in _GENERAL or hinted in with_broader([named]))
        found = with_broader([named if fits else hinted or "place"])
    # A list of attractions makes one of a college or a park, but not of the cafe beside them.
    is_amenity = categories()[found[0]].unnamed or not _GENERAL.isdisjoint(found)
    return with_broader([*found, hinted]) if hinted == "attraction" and not is_amenity else found


def is_unknown_type(cell: str) -> bool:
    """One tag, such as "boat", that names no category."""
    return len(tags_in(cell)) == 1 and not _alternatives(cell)


def event_categories(name: str, cells: Sequence[str]) -> list[str]:
    tags = [tag for cell in cells for tag in tags_in(cell)]
    tagged = [found for tag in tags for found in _phrases(words(tag), "events")]
    return list(dict.fromkeys(tagged or _phrases(words(name), "events")[-1:]))


@lru_cache(maxsize=4096)
def category_of(text: str) -> str:
    """The last category that the text mentions: "Local authority run library"."""
    return next(reversed(_phrases(words(text), "places")), "")


@lru_cache(maxsize=4096)
def food_terms(cell: str, group: str) -> tuple[str, ...]:
    """The cuisines or diets among the tags."""
    known = _terms(group)
    return tuple(known[key] for tag in tags_in(cell) if (key := spelling_key(tag)) in known)


@lru_cache(maxsize=4096)
def _tagged(cell: str, named: str) -> tuple[str, ...]:
    """The first tag is not the type. The name decides, or else what most of the tags agree on."""
    tags = tags_in(cell)
    options = [each for tag in tags if (each := _alternatives(tag))]
    found = [one for choices in options if (one := _settled(choices, named))]
    if not found:
        return ()
    families = Counter(map(_family, found))
    if named and not _GENERAL.isdisjoint(with_broader([named])[1:]) and _GENERAL.issuperset(found):
        found += [named] if _family(named) in families else []
    lead = named if named in found else ""
    if len(families) > _MOST_FAMILIES or len(tags) > _MOST_TAGS:
        family, count = families.most_common(1)[0]
        if not lead and count <= len(tags) / 2:
            return tuple(with_broader(["attraction" if "sight" in families else "place"]))
        found = [each for each in found if _family(each) == (_family(lead) if lead else family)]
    found.sort(key=lambda each: (each != lead, _family(each) != "sight", each in _GENERAL))
    return tuple(with_broader(dict.fromkeys(found)))


def _alternatives(tag: str) -> list[str]:
    """ "Museums and attractions" is one or the other."""
    if exact := _vocabulary("places").get(_singular("".join(words(tag)), "places")):
        return [exact]
    parts = re.split(r"/| (?:and|or|&|et|und|y) ", tag, flags=re.IGNORECASE)
    return list(filter(None, map(category_of, parts)))


def _settled(choices: list[str], named: str) -> str:
    if named in choices:
        return named
    shared = [c for c in with_broader(choices[:1]) if all(c in with_broader([o]) for o in choices)]
    return "attraction" if shared[:1] == ["sight"] else next(iter(shared), "")


@cache
def _family(category: str) -> str:
    root = with_broader([category])[-1]
    if root in ("place_of_worship", "park", "gallery", "artwork", "monument"):
        return "sight"
    return "food" if root == "nightlife" else root


def _named(name: str) -> str:
    """ "Castle Hotel" ends with what it is, and "Museum of Toys" starts with it."""
    said = words(re.split(r"[(,]| - ", name)[0])
    placing, after = (_name_words(group) for group in ("placing", "only_named_after"))
    said = said[: next((i for i, word in enumerate(said) if i and word in placing), len(said))]
    said = said[said[:1] == ["the"] :]
    sizes = range(min(_LONGEST_PHRASE, len(said)), 0, -1)
    known = _vocabulary("places")
    first = next(filter(None, (known.get("".join(said[:size])) for size in sizes)), "")
    last = next(filter(None, (known.get("".join(said[-size:])) for size in sizes)), "")
    if first in ("hotel", "restaurant", "cafe", "hostel") or (not last and after.isdisjoint(said)):
        return first
    return "" if last == "nightclub" and said[-1] == "club" else last


def _phrases(said: list[str], group: str) -> list[str]:
    found, position = [], 0
    while position < len(said):
        for size in range(min(_LONGEST_PHRASE, len(said) - position), 0, -1):
            key = _singular("".join(said[position : position + size]), group)
            if key in _vocabulary(group):
                found.append(_vocabulary(group)[key])
                break
        position += size
    return found


def _singular(key: str, group: str) -> str:
    forms = (key, key.removesuffix("s"), key.removesuffix("es"), re.sub("ies$", "y", key))
    return next((form for form in forms if form in _vocabulary(group)), key)


@cache
def _vocabulary(group: str) -> dict[str, str]:
    """By spelling without spaces, so that "guesthouse" and "guest house" are one."""
    found: dict[str, str] = {}
    if group == "places":
        for each in categories().values():
            lone = (test.partition("=")[2] for test in each.tags if " " not in test)
            found |= {value: each.name for value in lone if _is_telling(value, each.tags)}
        found |= {name: name for name, each in categories().items() if each.tags or each.broader}
    found |= _terms("category" if group == "places" else "event_kind")
    for name, listed in word_table("category")[group].items():
        found |= dict.fromkeys(entries(listed), name)
    return {"".join(words(text)): name for text, name in found.items()}


def _is_telling(value: str, tags: Sequence[str]) -> bool:
    """ "Books" is a bookshop, but "Art", "Office" and "Island" could be anything."""
    return f"amenity={value}" in tags or value in entries(word_table("category")["names"]["goods"])


@cache
def _terms(group: str) -> dict[str, str]:
    values = Terms(ENGLISH_DIR).group(group).items()
    return {spelling_key(text): value.split("+")[0] for value, texts in values for text in texts}


@cache
def _name_words(group: str) -> frozenset[str]:
    return frozenset(entries(word_table("category")["names"][group]))
