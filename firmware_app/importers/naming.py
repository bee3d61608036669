"""The other names by which people call a thing, derived from the ones it is given."""

import re
from collections.abc import Iterator
from functools import cache

from firmware_app.importers.reading import word_table
from firmware_app.knowledge.records import Naming, Record
from firmware_app.language.text import words

_SHORTEST_PARTIAL = 3  # letters


@cache
def _generic_ends(kind: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Patterns for a generic word at the start of a name, and at its end."""
    generic = word_table("name")["generic"].get(kind, [])
    either = "|".join(map(re.escape, sorted(generic, key=len, reverse=True))) or "(?!)"
    links = "|".join(word_table("name")["joining"]["links"])
    return (
        re.compile(rf"^(?:{either})[ -]+(?:(?:{links}) )*", re.IGNORECASE),
        re.compile(rf"(?: (?:{links}|&))*[ -]+(?:{either})$", re.IGNORECASE),
    )


def add_spoken_names(record: Record, town: str = "") -> None:
    """Add short forms ("Hotel Foo" is "Foo") and variants ("St Foo" is "Saint Foo").

    Within a town, its own name tells nothing apart and is left out too.
    """
    languages = {name.text: name.language for name in reversed(record.names)}
    whole = [record.name, *(name.text for name in record.names if name.role in {"main", "alias"})]
    for text in dict.fromkeys(whole):
        shorter = _short_forms(text, record.kind, town)
        record.names += [Naming(short, "partial", languages.get(text, "")) for short in shorter]
    for name in [Naming(record.name), *record.names]:
        record.names += [name._replace(text=text) for text in _variants(name.text)]


def _short_forms(text: str, kind: str, town: str) -> list[str]:
    leading, trailing = _generic_ends(kind)
    plain = _plain_words().union(words(town))
    forms = [text, re.split(r"\s*[(,]| [-\u2013|] ", text)[0]]
    if town:
        forms.append(text.removeprefix(f"{town} ").removesuffix(f" {town}"))
    last = text.rpartition(" ")[2]
    if kind == "venue" and len(words(text)) > 2 and plain.issuperset(words(text)[:-1]):
        forms.append(last)  # "Museum of Modern Art Foo"
    for form in forms:  # grows as it goes, so "Hotel Foo & Spa" ends as "Foo"
        forms += {leading.sub("", form), trailing.sub("", form)} - set(forms)
    return sorted(form for form in set(forms) - {text} if _is_distinctive(form, plain))


def _is_distinctive(text: str, plain: frozenset[str]) -> bool:
    """False for what is left of "City Museum" or "Bar 5"."""
    own = "".join(word for word in words(text) if word not in plain)
    return len(own) >= _SHORTEST_PARTIAL and not own.isdigit()


@cache
def _plain_words() -> frozenset[str]:
    lists = word_table("name")
    phrases = [*lists["joining"].values(), lists["generic"]["venue"]]
    return frozenset(words(" ".join(word for each in phrases for word in each)))


def _variants(text: str) -> Iterator[str]:
    for pattern, replacements in _variant_patterns():
        if pattern.search(text):
            yield from (pattern.sub(replacement, text) for replacement in replacements)


@cache
def _variant_patterns() -> list[tuple[re.Pattern[str], list[str]]]:
    return [(re.compile(pattern), ways) for pattern, ways in word_table("name")["variants"].items()]
