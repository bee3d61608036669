"""The tagged nodes, ways and multipolygons of an extract, each with its points."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

import osmium
from osmium.filter import IdFilter, KeyFilter, TagFilter
from osmium.osm import NODE, NOTHING, RELATION, WAY, osm_entity_bits

from firmware_app.messages.errors import GuidepostError
from firmware_app.messages.places import Point

DATE_HEADER = "osmosis_replication_timestamp"
_NO_TIME = datetime.fromtimestamp(0, UTC)


@dataclass(slots=True)
class Element:
    key: str  # n123, w123 or r123
    tags: dict[str, str]
    edited: datetime
    points: list[Point] = field(default_factory=list)  # those that the extract has

    @property
    def centre(self) -> Point:
        """The middle of its bounds, which densely drawn curves do not pull aside."""
        lats, lons = zip(*self.points, strict=True)
        lat, lon = (round(fmean((min(each), max(each))), 7) for each in (lats, lons))
        return Point(lat, lon)


@dataclass(frozen=True)
class Extract:
    elements: list[Element]
    date: str


def opened(path: Path) -> osmium.io.File:
    return osmium.io.File(str(path), "pbf" if path.suffix.lower() == ".pbf" else "osm")


def objects_in(file: osmium.io.File, kind: osm_entity_bits, *filters: Any) -> Iterator[Any]:
    """Those that pass each filter in turn. Each is valid only until the next is read."""
    processor: Any = osmium.FileProcessor(file, kind)
    for each in filters:
        processor.with_filter(each)
    return (each for each in processor if each.visible)


def stated_date(file: osmium.io.File) -> str:
    return osmium.FileProcessor(file, NOTHING).header.get(DATE_HEADER)


@contextmanager
def unreadable_as_error(path: Path) -> Iterator[None]:
    try:
        yield
    except (RuntimeError, ValueError, IndexError, osmium.InvalidLocationError) as error:
        raise GuidepostError(f"{path} is not a readable OpenStreetMap file: {error}.") from error


def read_extract(path: Path, keys: Collection[str], file_date: str) -> Extract:
    """The elements that have any of the keys."""
    file = opened(path)
    with unreadable_as_error(path):
        elements = _elements(file, keys)
        stated = stated_date(file)
    newest = max((element.edited for element in elements), default=_NO_TIME)
    has_history = newest != _NO_TIME
    return Extract(elements, stated[:10] or (f"{newest:%Y-%m-%d}" if has_history else file_date))


def _elements(file: osmium.io.File, keys: Collection[str]) -> list[Element]:
    """A pass for each type, since Overpass and editors write them in any order.

    Outlines are read from their member ways and not assembled, so that an area cut by the
    edge of the extract is still found.
    """
    locations = osmium.NodeLocationsForWays(osmium.index.create_map("flex_mem"))
    locations.ignore_errors()
    wanted = KeyFilter(*keys)
    objects = partial(objects_in, file)

    found = [_element(node, [node]) for node in objects(NODE, locations, wanted)]
    found += [_element(way, way.nodes) for way in objects(WAY, wanted, locations)]
    outlined: dict[int, list[Element]] = {}
    for relation in objects(RELATION, TagFilter(("type", "multipolygon")), wanted):
        found.append(_element(relation, []))
        for member in relation.members:
            if member.type == "w" and member.role != "inner" and member.ref > 0:
                outlined.setdefault(member.ref, []).append(found[-1])
    for way in objects(WAY, IdFilter(outlined), locations):
        for area in outlined[way.id]:
            area.points += _points(way.nodes)
    # Overpass repeats an element that two parts of a query both match.
    return list({element.key: element for element in found}.values())


def _element(source: Any, nodes: Any) -> Element:
    tags = {key: text for key, value in source.tags if (text := " ".join(value.split()))}
    return Element(f"{source.type_str()}{source.id}", tags, source.timestamp, _points(nodes))


def _points(nodes: Any) -> list[Point]:
    return [Point(spot.lat, spot.lon) for node in nodes if (spot := node.location).valid()]
