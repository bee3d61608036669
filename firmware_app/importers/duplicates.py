"""One place that a map has twice becomes one: by name, position and kind, never by name alone."""

from collections.abc import Sequence

from firmware_app.importers.spatial_index import SpatialIndex
from firmware_app.knowledge.categories import categories, with_broader
from firmware_app.knowledge.records import Naming, Record
from firmware_app.language.text import spelling_key

SMALL_M = 50  # two doors of one shop
BUILDING_M = 120  # a door, and the middle of its building
LARGE_M = 400  # a gate, and the middle of the grounds
# These say that a place has a name, and not what it is.
_LABELS = frozenset({"attraction", "building", "place", "tower", "office"})
# Branches of a chain may stand side by side, and these tell them apart.
_IDENTIFYING = ("address", "phone")


def merge(records: Sequence[Record]) -> list[Record]:
    """The distinct records. Each takes in its doubles, and its own facts win over theirs."""
    named: SpatialIndex[Record] = SpatialIndex(LARGE_M)
    unnamed: dict[object, Record] = {}
    distinct: list[Record] = []
    for record in sorted(records, key=is_label):
        if not record.name:
            first = unnamed.setdefault((record.point, _category(record)), record)
        else:
            first = _first_listing(record, named)
        if first is record:
            distinct.append(record)
        else:
            absorb(first, record)
    return distinct


def own_keys(record: Record) -> set[str]:
    """A brand or an old name is shared too freely to show that two places are one."""
    own = (name.text for name in record.names if name.role == "main")
    return {spelling_key(text) for text in {record.name, *own}}


def _first_listing(record: Record, seen: SpatialIndex[Record]) -> Record:
    if not record.point:
        return record
    keys = own_keys(record)
    doubles = [
        other
        for key in sorted(keys)
        for metres, other in seen.near(record.point, key)
        if _is_same(other, record, metres)
    ]
    first = max(doubles, key=lambda other: other.prior, default=record)
    if first is record:
        for key in keys:
            seen.add(record.point, record, key)
    return first


def _is_same(first: Record, second: Record, metres: float) -> bool:
    if is_label(second):
        # Stops and car parks are named after the buildings beside them.
        return metres <= (LARGE_M if is_large(first) else BUILDING_M) and not is_facility(first)
    if not are_alike(first, second):
        return False
    if is_large(first) and is_large(second):
        return True
    return metres <= SMALL_M and not any(_differ(first, second, each) for each in _IDENTIFYING)


def are_alike(first: Record, second: Record) -> bool:
    """A café and a restaurant are both food, but a bus stop is no tram stop."""
    if is_facility(first) or is_facility(second):
        return _category(first) == _category(second)
    return bool(
        set(first.values("category")) & set(second.values("category")) - {"sight", *_LABELS}
    )


def _differ(first: Record, second: Record, attribute: str) -> bool:
    one, other = (
        {spelling_key(str(value)).replace(" ", "") for value in record.values(attribute)}
        for record in (first, second)
    )
    return bool(one and other and one != other)


def _category(record: Record) -> str:
    return str(next(iter(record.values("category")), ""))


def is_label(record: Record) -> bool:
    return _category(record) in _LABELS


def is_facility(record: Record) -> bool:
    return "category" in record.facts and categories()[_category(record)].unnamed


def is_large(record: Record) -> bool:
    name = _category(record)
    return bool(name) and any(categories()[each].large for each in with_broader([name]))


def absorb(first: Record, double: Record) -> None:
    first.prior = max(first.prior, double.prior)
    first.names += [*double.names, Naming(double.name)]
    first.passages += [each for each in double.passages if each not in first.passages]
    for attribute, facts in double.facts.items():
        if attribute == "category":
            for value, source, date in facts:
                first.add(attribute, value, source=source, date=date)
        else:
            first.facts.setdefault(attribute, facts)
