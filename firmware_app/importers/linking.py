"""Ties what a source only names, such as an event's venue, to a place of any source."""

from collections import defaultdict
from collections.abc import Sequence

from firmware_app.importers.duplicates import LARGE_M, is_facility
from firmware_app.importers.naming import add_spoken_names
from firmware_app.importers.subjects import subject_keys
from firmware_app.knowledge.records import Dataset, Fact, Record
from firmware_app.language.text import spelling_key

TITLED = "titled"  # the headings over a record, the nearest first; never stored
ONLY_NAMED = "-place"  # ends the id of a place that an event or an answer names, and none lists
_NAMING = {"event": "venue", "answer": "about"}  # a kind, and its attribute that holds a name
_PRIOR = 0.25


def link_names(datasets: Sequence[Dataset]) -> None:
    """A name that no source knows becomes a place, of which only that is known."""
    places = [r for each in datasets for r in each.records if r.kind in ("venue", "street")]
    _place_by_address(places)
    waiting = [
        (dataset, record, _NAMING[record.kind])
        for dataset in datasets
        for record in dataset.records
        if _NAMING.get(record.kind) in record.facts
    ]
    titled = [r for each in datasets for r in each.records if TITLED in r.facts]
    by_name: dict[str, list[tuple[bool, Record]]] = defaultdict(list)
    for place in places if waiting or titled else ():
        by_name[spelling_key(place.name)].append((True, place))
        for other in place.names:
            by_name[spelling_key(other.text)].append((other.role != "partial", place))
    by_name.pop("", None)
    for dataset, record, attribute in waiting:
        written = str(record.values(attribute)[0])
        name, _, address = written.partition(",")
        keys = [spelling_key(text) for text in (written, name, name.lower().removeprefix("the "))]
        found = next(filter(None, (_fitting(by_name[key], record) for key in keys)), [])
        if not found:
            found = [_new_place(record.id + ONLY_NAMED, name.strip(), address.strip(), record)]
            dataset.records.append(found[0])
            by_name[keys[1]].insert(0, (True, found[0]))
        record.facts[attribute] = [Fact(place.id) for place in found]
    for record in titled:
        keys = [key for title in record.facts.pop(TITLED) for key in subject_keys(str(title.value))]
        if found := next(filter(None, (_fitting(by_name[key], record) for key in keys)), []):
            record.facts["about"] = [Fact(place.id) for place in found]


def _fitting(namesakes: list[tuple[bool, Record]], record: Record) -> list[Record]:
    """An answer holds for every branch of a chain, but an event is at one place."""
    whole = [place for is_whole, place in namesakes if is_whole]
    places = list({place.id: place for place in whole or [p for _, p in namesakes]}.values())
    places = [place for place in places if not is_facility(place)] or places
    if record.kind != "event":
        return places if whole or len(places) == 1 else []
    if spot := record.point:
        places = [each for each in places if spot.metres_to(each.point or spot) <= LARGE_M]
    places.sort(key=lambda place: -place.prior)
    stands_out = len(places) < 2 or not places[0].point or places[0].prior > places[1].prior
    return places[:1] if stands_out else []


def _new_place(key: str, name: str, address: str, record: Record) -> Record:
    place = Record(key, "venue", name, record.point, _PRIOR).add("category", "place")
    place.add("address", next(iter(record.values("address")), address))
    add_spoken_names(place)
    return place


def _place_by_address(places: list[Record]) -> None:
    """A place with no position stands where others with its street and number do."""
    lost = defaultdict(list)
    for place in places:
        if not place.point and (key := _address_key(place)):
            lost[key].append(place)
    found = defaultdict(list)
    for place in places if lost else ():
        if place.point and (key := _address_key(place)) in lost:
            found[key].append(place.point)
    for key, points in found.items():
        if all(points[0].metres_to(point) <= LARGE_M for point in points):
            for place in lost[key]:
                place.point = points[0]


def _address_key(place: Record) -> str:
    key = spelling_key(str(next(iter(place.values("address")), "")).partition(",")[0])
    return key if any(map(str.isdigit, key)) and " " in key else ""
