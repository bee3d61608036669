"""Streets and squares, each put together from the many ways that bear its name."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from firmware_app.importers.osm.details import add_description, prior_of
from firmware_app.importers.osm.elements import Element
from firmware_app.importers.osm.names import names_of
from firmware_app.importers.spatial_index import SpatialIndex
from firmware_app.knowledge.records import Record
from firmware_app.knowledge.streets import COURSE, pack
from firmware_app.language.text import spelling_key
from firmware_app.messages.places import Point

_GAP_M = 600  # pieces farther apart than this are two streets with one name
_BESIDE_M = 60
_STEP_M = 30
_RANKS = {
    **dict.fromkeys(("footway", "path", "cycleway", "steps", "track", "bridleway", "service"), 0),
    **dict.fromkeys(("motorway", "trunk", "primary", "secondary", "tertiary"), 2),
}


class Streets:
    def __init__(self, source: str, elements: Iterable[Element], language: str) -> None:
        self.records: list[Record] = []
        self._by_name: SpatialIndex[Record] = SpatialIndex(_GAP_M)
        self._kerbs: SpatialIndex[Record] = SpatialIndex(_BESIDE_M)
        pieces = defaultdict(list)
        for element in elements:
            pieces[spelling_key(element.tags["name"])].append(element)
        for namesakes in pieces.values():
            for connected in _connected(namesakes):
                self._add(source, connected, language)

    def called(self, name: str, point: Point) -> Record | None:
        """The street of that name that passes nearest to the point."""
        return next((street for _, street in self._by_name.near(point, spelling_key(name))), None)

    def beside(self, point: Point) -> Record | None:
        return next((street for _, street in self._kerbs.near(point)), None)

    def _add(self, source: str, pieces: list[Element], language: str) -> None:
        tags = {key: value for piece in pieces for key, value in piece.tags.items()}
        is_square = tags.get("place") == "square" or tags.get("area") == "yes"
        if not (names := names_of(tags, language, signposted=not is_square)):
            return
        points = [point for piece in pieces for point in piece.points]
        middle = Element("", tags, pieces[0].edited, points).centre
        spot = middle if is_square else min(points, key=middle.metres_to)
        prior = prior_of(tags, [], is_facility=False)
        street = Record(
            f"{source}:street-{pieces[0].key}", "street", names[0].text, spot, prior, names
        )
        add_description(street, tags)
        street.add(COURSE, *pack(_drawn(pieces)))
        self.records.append(street)
        keys = {spelling_key(name.text) for name in names}
        for piece in pieces:
            for key in keys:
                for end in {piece.points[0], piece.centre, piece.points[-1]}:
                    self._by_name.add(end, street, key)
            for point in _paced(piece.points):
                self._kerbs.add(point, street)


def _drawn(pieces: list[Element]) -> Iterator[tuple[int, list[Point]]]:
    """Each line with its rank. A relation's points are in no order, and a tunnel is not seen."""
    for piece in pieces:
        tags = piece.tags
        if piece.key.startswith("w") and tags.get("tunnel") != "yes":
            is_outline = tags.get("area") == "yes" or "highway" not in tags
            yield 0 if is_outline else _RANKS.get(tags["highway"], 1), piece.points


def _connected(pieces: list[Element]) -> Iterator[list[Element]]:
    ends: SpatialIndex[int] = SpatialIndex(_GAP_M)
    for index, piece in enumerate(pieces):
        for end in (piece.points[0], piece.points[-1]):
            ends.add(end, index)
    left = set(range(len(pieces)))
    while left:
        group = [min(left)]
        left.remove(group[0])
        for index in group:  # grows as it goes
            for end in (pieces[index].points[0], pieces[index].points[-1]):
                touching = (
                    left.intersection(other for _, other in ends.near(end)) if left else set()
                )
                left -= touching
                group += sorted(touching)
        yield [pieces[index] for index in group]


def _paced(line: list[Point]) -> Iterator[Point]:
    """Points at even steps, since a straight street is drawn with few and a bend with many."""
    yield line[0]
    to_go = float(_STEP_M)
    for start, end in pairwise(line):
        length = start.metres_to(end)
        while to_go <= length:
            share = to_go / length
            yield Point(*(a + (b - a) * share for a, b in zip(start, end, strict=True)))
            to_go += _STEP_M
        to_go -= length
