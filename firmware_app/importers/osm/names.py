"""An element's names, and the language that each is in."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from anyascii import anyascii

from firmware_app.importers.osm.classifying import Tags, values
from firmware_app.knowledge.records import Naming

_NAME_KEY = re.compile(
    r"(?P<form>(?:(?:alt|short|official|old|loc|int|nat|reg)_)?name|brand)"
    r"(?::(?P<language>[a-z]{2,3})(?:[-_]\w+)?)?"
)
_ROMANISED = ("-Latn", "_rm", "_pinyin")
_ENOUGH_VOTES = 10
_LONGEST_NAME = 100


def commonest_language(all_tags: Iterable[Tags]) -> str:
    """The language that plain names are most often marked as being in, if many are."""
    votes = Counter(language for tags in all_tags for language in _marked_languages(tags))
    votes["en"] //= 2  # mappers everywhere copy a name into name:en
    language, count = votes.most_common(1)[0]
    return language if count >= _ENOUGH_VOTES else ""


def names_of(tags: Tags, local_language: str, *, signposted: bool = False) -> list[Naming]:
    """All of them, the one to show first. A `signposted` thing is shown as its signs have it."""
    marked = _marked_languages(tags)
    own_language = marked[0] if marked and local_language not in marked else local_language
    by_key = {
        key: [
            _naming(text, match, own_language)
            for text in values(tags, key)
            if len(text) <= _LONGEST_NAME
        ]
        for key in tags
        if (match := _NAME_KEY.fullmatch(key))
    }
    romanised = [key for key in tags if key.startswith("name:") and key.endswith(_ROMANISED)]
    preferred = ["name", "name:en"] if signposted else ["name:en", "name"]
    keys = [*preferred, "int_name", *romanised, "brand:en", "brand"]
    choices = [name for key in keys for name in by_key.get(key, ())]
    if not choices:
        return []
    shown = next((name for name in choices if _is_latin(name.text)), None)
    names = [name for each in by_key.values() for name in each]
    return [shown or choices[0]._replace(text=anyascii(choices[0].text)), *names]


def _naming(text: str, key: re.Match[str], own_language: str) -> Naming:
    language = key["language"] or own_language
    is_known = key["form"] != "brand" and len(language) == 2
    return Naming(text, "main" if key["form"] == "name" else "alias", language if is_known else "")


def _marked_languages(tags: Tags) -> list[str]:
    return [
        key[-2:]
        for key, text in tags.items()
        if text == tags.get("name") and re.fullmatch("name:[a-z]{2}", key)
    ]


def _is_latin(text: str) -> bool:
    return all(
        "LATIN" in unicodedata.name(each, "") for each in text if each.isalpha() and each > "\u036f"
    )
