"""What an element's tags say that it is."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from firmware_app.knowledge.categories import Category, categories, with_broader

Tags = Mapping[str, str]

_CLOSED_ACCESS = {"private", "no", "permit", "employees", "residents"}
_GONE = ("disused", "abandoned", "demolished", "razed", "removed", "was", "closed")
_NOT_STREETS = {"platform", "bus_stop", "proposed", "construction", "corridor", "elevator"}
_NOTHING = {"no", "vacant", "disused", "closed", "construction"}


def values(tags: Tags, key: str) -> list[str]:
    """A tag may hold several, between semicolons."""
    return [value for part in tags.get(key, "").split(";") if (value := part.strip())]


def keys_of_interest() -> set[str]:
    """An element with none of these is neither named nor worth finding without a name."""
    tests = (test for each in categories().values() if each.unnamed for test in each.tags)
    return {"name", "name:en", "brand", *(test.partition("=")[0] for test in tests)}


def is_street(tags: Tags) -> bool:
    return tags.get("place") == "square" or tags.get("highway", "platform") not in _NOT_STREETS


def categories_of(tags: Tags, named: bool) -> list[str]:
    """The most specific first; none for what is private, gone or of no use to a visitor."""
    if tags.get("access") in _CLOSED_ACCESS or any(tags.get(key) == "yes" for key in _GONE):
        return []
    tests = _tests_by_first_part()
    parts = (f"{key}={value}" for key in tags for value in ("*", *values(tags, key)))
    candidates = sorted(each for part in parts for each in tests.get(part, ()))
    matched = [categories()[name] for _, name, test in candidates if _passes(tags, test)]
    fitting = [each for each in matched if not each.fallback]
    if not fitting and not _has_closed_down(tags):
        fitting = matched[:1]
    if not named:
        fitting = _worth_finding_unnamed(fitting)
    return with_broader(each.name for each in fitting)


def _worth_finding_unnamed(fitting: list[Category]) -> list[Category]:
    if not any(each.unnamed for each in fitting):
        return []
    return sorted(fitting, key=lambda each: not each.unnamed)


def _has_closed_down(tags: Tags) -> bool:
    """A closed business often leaves its name on the building."""
    return tags.get("shop") in _NOTHING or any(key.partition(":")[0] in _GONE for key in tags)


def _passes(tags: Tags, test: str) -> bool:
    return all(_holds(tags, *part.split("=")) for part in test.split())


def _holds(tags: Tags, key: str, value: str) -> bool:
    if key.endswith("!"):
        return value not in values(tags, key[:-1])
    found = values(tags, key)
    return bool(set(found) - _NOTHING) if value == "*" else value in found


@cache
def _tests_by_first_part() -> Mapping[str, list[tuple[int, str, str]]]:
    """(rank, category, test), under the first tag that the test needs."""
    tests = defaultdict(list)
    for rank, category in enumerate(categories().values()):
        for test in category.tags:
            tests[test.split()[0]].append((rank, category.name, test))
    return dict(tests)
