"""One place that is listed twice becomes one: by name, position and kind, never by name alone."""

from collections.abc import Sequence
from dataclasses import replace

from firmware_app.importers.grid import Grid
from firmware_app.knowledge.attributes import attributes
from firmware_app.knowledge.categories import categories, with_broader
from firmware_app.knowledge.records import Dataset, Naming, Record
from firmware_app.language.text import spelling_key

_SMALL_M = 50  # two doors of one shop
_BUILDING_M = 120  # a door, and the middle of its building
_LARGE_M = 400  # a gate, and the middle of the grounds
# These say that a place has a name, and not what it is.
_LABELS = frozenset({"attraction", "building", "place", "tower", "office"})
# Branches of a chain may stand side by side, and these tell them apart.
_IDENTIFYING = ("address", "phone")


def merge(records: Sequence[Record]) -> list[Record]:
    """The distinct records. Each takes in its doubles, and its own facts win over theirs."""
    named: Grid[Record] = Grid(_LARGE_M)
    unnamed: dict[object, Record] = {}
    distinct: list[Record] = []
    merged_into: dict[str, str] = {}
    for record in sorted(records, key=_is_label):
        if not record.name:
            first = unnamed.setdefault((record.point, _category(record)), record)
        else:
            first = _first_listing(record, named)
        if first is record:
            distinct.append(record)
        else:
            _absorb(first, record)
            merged_into[record.id] = first.id
    for record in distinct:
        _redirect(record, merged_into)
    return distinct


def merge_sources(datasets: Sequence[Dataset]) -> list[Dataset]:
    """Merge across sources. The newer wins, and every fact keeps its own source."""
    if len(datasets) < 2:
        return list(datasets)
    newest_first = sorted(datasets, key=lambda dataset: dataset.source.date, reverse=True)
    for dataset in datasets:
        name = dataset.source.name
        for record in dataset.records:
            record.passages = [
                each._replace(source=each.source or name) for each in record.passages
            ]
            for facts in record.facts.values():
                facts[:] = [fact._replace(source=fact.source or name) for fact in facts]
    kept = {record.id for record in merge([r for each in newest_first for r in each.records])}
    cited = tuple(source for each in datasets for source in (each.source, *each.cited))
    return [
        replace(each, records=[record for record in each.records if record.id in kept], cited=cited)
        for each in datasets
    ]


def _first_listing(record: Record, seen: Grid[Record]) -> Record:
    if not record.point:
        return record
    # A brand or an old name is shared too freely to show that two places are one.
    own = (name.text for name in record.names if name.role == "main")
    keys = {spelling_key(text) for text in (record.name, *own)}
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
    if first.kind != second.kind:
        return False
    if first.kind != "venue":
        return first.kind == "street"
    if _is_label(second):
        # Stops and car parks are named after the buildings beside them.
        return metres <= (_LARGE_M if _is_large(first) else _BUILDING_M) and not _is_facility(first)
    if not _are_alike(first, second):
        return False
    if _is_large(first) and _is_large(second):
        return True
    return metres <= _SMALL_M and not any(_differ(first, second, each) for each in _IDENTIFYING)


def _are_alike(first: Record, second: Record) -> bool:
    """A café and a restaurant are both food, but a bus stop is no tram stop."""
    if _is_facility(first) or _is_facility(second):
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


def _is_label(record: Record) -> bool:
    return _category(record) in _LABELS


def _is_facility(record: Record) -> bool:
    return "category" in record.facts and categories()[_category(record)].unnamed


def _is_large(record: Record) -> bool:
    name = _category(record)
    return bool(name) and any(categories()[each].large for each in with_broader([name]))


def _absorb(first: Record, double: Record) -> None:
    first.prior = max(first.prior, double.prior)
    first.names += [*double.names, Naming(double.name)]
    first.passages += [each for each in double.passages if each not in first.passages]
    for attribute, facts in double.facts.items():
        if attribute == "category":
            for value, source, date in facts:
                first.add(attribute, value, source=source, date=date)
        else:
            first.facts.setdefault(attribute, facts)


def _redirect(record: Record, merged_into: dict[str, str]) -> None:
    for attribute, facts in record.facts.items():
        if attribute in attributes() and attributes()[attribute].type == "entity":
            facts[:] = [f._replace(value=merged_into.get(str(f.value), f.value)) for f in facts]
