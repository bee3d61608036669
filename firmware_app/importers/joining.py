"""A thing in two sources becomes one: by name, position and kind, never by name alone.

The operator's files win over maps, and the newer wins over the older. Each fact keeps its source.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from firmware_app.importers.duplicates import (
    BUILDING_M,
    LARGE_M,
    SMALL_M,
    absorb,
    are_alike,
    is_facility,
    is_label,
    is_large,
    own_keys,
)
from firmware_app.importers.linking import link_names
from firmware_app.importers.spatial_index import SpatialIndex
from firmware_app.knowledge.attributes import attributes
from firmware_app.knowledge.categories import with_broader
from firmware_app.knowledge.progress import tracked
from firmware_app.knowledge.records import ARTICLE, Dataset, Record
from firmware_app.language.text import spelling_key, words

_SAME_FACILITY_M = 25
_CHAIN = 100  # namesakes
_PHONE_ENDING = 7  # digits, which leaves out the codes of country and area
# Sources disagree on which of these a place is.
_KINDRED = ({"food", "nightlife", "bakery"}, {"sight", "gallery", "arts_centre", "monument"})


def join(datasets: Sequence[Dataset]) -> list[Dataset]:
    """Changes the records. Of two sources of one date, the one given first wins."""
    ordered = sorted(datasets, key=lambda each: (not each.is_map, each.source.date), reverse=True)
    merged_into: dict[str, str] = {}
    index = _Index(ordered)
    for dataset in ordered:
        taken: set[str] = set()
        for record in tracked(dataset.records, f"Merging {dataset.source.name}"):
            if first := index.double_of(record, taken):
                _take_in(first, record, dataset.source.name)
                merged_into[record.id] = first.id
                taken.add(first.id)
        if dataset is not ordered[-1]:
            index.add([record for record in dataset.records if record.id not in merged_into])
    cited = tuple(source for each in datasets for source in (each.source, *each.cited))
    joined = [
        replace(each, records=[r for r in each.records if r.id not in merged_into], cited=cited)
        for each in ordered
    ]
    for dataset in joined if merged_into else ():
        for record in dataset.records:
            _redirect(record, merged_into)
    link_names(joined)
    return joined


class _Index:
    """The records of the sources so far, as far as another source shares their names."""

    def __init__(self, datasets: Sequence[Dataset]) -> None:
        self._placed: SpatialIndex[Record] = SpatialIndex(LARGE_M)
        self._named: dict[str, list[Record]] = defaultdict(list)
        self._shared = _shared_keys(datasets)

    def add(self, records: list[Record]) -> None:
        for record in records:
            for key in _keys(record) & self._shared:
                self._named[key].append(record)
                if record.point:
                    self._placed.add(record.point, record, key)

    def double_of(self, record: Record, taken: set[str]) -> Record | None:
        """The nearest that fits. Each stands for one row of a source, as two branches stay two."""
        if not self._named:
            return None
        doubles = (
            (metres, other)
            for key in sorted(_keys(record) & self._named.keys())
            for metres, other in self._candidates(record, key)
            if other.id not in taken and _is_same(other, record, metres)
        )
        return min(doubles, key=lambda pair: pair[0], default=(0, None))[1]

    def _candidates(self, record: Record, key: str) -> Iterator[tuple[float, Record]]:
        if record.point:
            yield from self._placed.near(record.point, key)
        namesakes = self._named[key]
        if len(namesakes) < _CHAIN:  # a chain's branches cannot be told apart without positions
            yield from ((LARGE_M, each) for each in namesakes if not (each.point and record.point))


def _shared_keys(datasets: Sequence[Dataset]) -> set[str]:
    """The largest source is only checked against the others, so its keys are never all held."""
    *smaller, largest = sorted([[], *(each.records for each in datasets)], key=len)
    seen: set[str] = set()
    shared: set[str] = set()
    for records in smaller:
        keys = {key for record in records for key in _keys(record)}
        shared |= keys & seen
        seen |= keys
    for record in largest if seen else ():
        shared |= _keys(record) & seen
    return shared


def _keys(record: Record) -> set[str]:
    """Its names and, for a toilet or the like, what it is."""
    if record.kind == ARTICLE:  # two leaflets of one title are still two
        return set()
    keys = {spelling_key(text) for text in {record.name, *(name.text for name in record.names)}}
    if record.kind == "venue" and is_facility(record):
        keys.add(f"={record.values('category')[0]}")
    return keys - {""}


def _is_same(first: Record, second: Record, metres: float) -> bool:
    if first.kind != second.kind:
        return False
    one_name = bool(own_keys(first) & _keys(second) or own_keys(second) & _keys(first))
    if first.kind != "venue":
        same_dates = {s for s, _ in first.times} == {s for s, _ in second.times}
        return one_name and same_dates and first.values("venue") == second.values("venue")
    if not (first.name and second.name):
        return metres <= _SAME_FACILITY_M and are_alike(first, second)
    if not (one_name and _may_be_alike(first, second)):
        return False
    if not (first.point and second.point):
        clues = (_agree(first, second, "address"), _agree(first, second, "phone"))
        is_one_of_a_kind = is_large(first) and is_large(second) and False not in clues
        return True in clues or is_one_of_a_kind
    if metres <= SMALL_M or (is_large(first) and is_large(second)):
        return True
    reach_m = LARGE_M if is_large(first) or is_large(second) else BUILDING_M
    return metres <= reach_m and _agree(first, second, "address") is not False


def _may_be_alike(first: Record, second: Record) -> bool:
    for label, other in ((first, second), (second, first)):
        if is_label(label):  # it may be anything but the stop or car park named after it
            return bool(own_keys(label) & _keys(other)) and not is_facility(other)
    if are_alike(first, second):
        return True
    kinds = [set(each.values("category")) for each in (first, second)]
    kindred = any(group & kinds[0] and group & kinds[1] for group in _KINDRED)
    return kindred and bool(own_keys(first) & own_keys(second))


def _agree(first: Record, second: Record, attribute: str) -> bool | None:
    """None unless both have it. Addresses agree on the street, and on any number that both give."""
    one, other = (" ".join(map(str, each.values(attribute))) for each in (first, second))
    if not (one and other):
        return None
    if attribute == "phone":
        return len({re.sub(r"\D", "", each)[-_PHONE_ENDING:] for each in (one, other)}) == 1
    numbers = [re.findall(r"\b\d+", each)[:1] for each in (one, other)]
    streets = [{w for w in words(each.partition(",")[0]) if w.isalpha()} for each in (one, other)]
    return (streets[0] <= streets[1] or streets[1] <= streets[0]) and (
        numbers[0] == numbers[1] or not all(numbers)
    )


def _take_in(first: Record, double: Record, source: str) -> None:
    double.passages = [each._replace(source=each.source or source) for each in double.passages]
    for facts in double.facts.values():
        facts[:] = [fact._replace(source=fact.source or source) for fact in facts]
    if "expires" not in first.facts or "expires" not in double.facts:
        for each in (first, double):  # another source still vouches for it
            each.facts.pop("expires", None)
    if first.kind == "venue":
        ours, theirs = (str(each.values("category")[0]) for each in (first, double))
        if is_label(first) or ours in with_broader([theirs]):  # the more exact leads
            first.facts["category"], double.facts["category"] = (
                double.facts["category"],
                first.facts["category"],
            )
    if "price" in first.facts or "free" in first.facts:  # they are one fact in two forms
        double.facts.pop("price", None)
        double.facts.pop("free", None)
    first.name, first.point = first.name or double.name, first.point or double.point
    first.add("listed_in", first.id.partition(":")[0], source)
    absorb(first, double)


def _redirect(record: Record, merged_into: dict[str, str]) -> None:
    for attribute, facts in record.facts.items():
        if attribute in attributes() and attributes()[attribute].type == "entity":
            facts[:] = [f._replace(value=merged_into.get(str(f.value), f.value)) for f in facts]
