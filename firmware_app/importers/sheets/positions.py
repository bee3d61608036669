"""Coordinates as people write them, and the mistakes that whole files make with them."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from statistics import median
from typing import Any

from firmware_app.importers.reading import Problems, Surroundings
from firmware_app.messages.places import Point

_NUMBER = r"\d{1,3}(?:[.,]\d+)?"
_ANGLE = re.compile(
    rf"(?P<before>[NSEWO])? ?(?P<sign>[-+]?)"
    rf"(?P<degrees>\d{{0,3}}[.,]\d+(?:E[-+]?\d\d?)?|\d{{1,3}}) ?"
    rf"(?:[°º] ?(?:(?P<minutes>{_NUMBER}) ?['\u2032] ?"
    rf"(?:(?P<seconds>{_NUMBER}) ?(?:\"|''|\u2033))?)?)?"
    r" ?(?P<after>[NSEWO])?"
)
_IN_A_LINK = re.compile(r"(?:@|[?&](?:q|ll|query)=|^geo:)(-?\d+\.\d+),(-?\d+\.\d+)")
_LONGEST_PAIR = 80  # characters
_SAMPLED = 15
_SAME_AREA_M = 100_000
_IN_A_CITY_M = 30_000
_FAR_M = 500_000
_CROWD = 12  # places on one spot


def angle(text: str) -> float | None:
    """Decimal degrees with either mark, or degrees, minutes and seconds."""
    found = _ANGLE.fullmatch(text.strip().upper().replace("\u2212", "-"))
    if not found:
        return None
    parts = ((found[name] or "0").replace(",", ".") for name in ("degrees", "minutes", "seconds"))
    size = sum(float(part) / 60**place for place, part in enumerate(parts))
    # O is east in German and west in French, so it cannot be read.
    side = found["before"] or found["after"]
    return None if side == "O" else -size if found["sign"] == "-" or side in ("S", "W") else size


def pair(text: str) -> Point | None:
    """Both coordinates in one cell: latitude first, unless the notation says otherwise."""
    if text.startswith("{"):
        try:
            return centre_of(json.loads(text))
        except (ValueError, RecursionError):
            return None
    if well_known := re.match(r"(?i)(?:SRID=4326;)?(?:MULTI)?POINT ?Z? ?\(+(\S+) ([^\s),]+)", text):
        return point_of(well_known[2], well_known[1])
    if link := _IN_A_LINK.search(text):
        return point_of(link[1], link[2])
    text = text.strip("()[] ")[:_LONGEST_PAIR]
    for separator in (r" ?[;/|] ?", ", ", " ", ","):
        splits = [(text[: cut.start()], text[cut.end() :]) for cut in re.finditer(separator, text)]
        precise = (each for each in splits if all(re.search(r"[.,°º]", half) for half in each))
        if found := next(filter(None, (point_of(*halves) for halves in precise)), None):
            return found
    return None


def point_of(first: str, second: str) -> Point | None:
    if set(first.upper()) & set("EW") and set(second.upper()) & set("NS"):
        first, second = second, first
    lat, lon = angle(first), angle(second)
    return None if lat is None or lon is None else Point(lat, lon)


def is_on_earth(point: Point) -> bool:
    return abs(point.lat) <= 90 and abs(point.lon) <= 180


def centre_of(geometry: Any) -> Point | None:
    """The middle of the bounds of a GeoJSON geometry."""
    if not (corners := list(_corners(geometry))):
        return None
    lat, lon = (round((min(each) + max(each)) / 2, 7) for each in zip(*corners, strict=True))
    return Point(lat, lon)


def middle(points: list[Point]) -> Point:
    return Point(median(each.lat for each in points), median(each.lon for each in points))


def unswapped(point: Point, centre: Point) -> Point:
    """The other way round, if only then is it near."""
    is_far = point.metres_to(centre) > _FAR_M
    return _swapped(point) if is_far and _swapped(point).metres_to(centre) < _SAME_AREA_M else point


def checked(
    points: Mapping[int, Point], labels: Mapping[int, str], around: Surroundings, problems: Problems
) -> dict[int, Point]:
    """By row, the right way round and without those that only stand in for a position.

    Rows that truly share a spot share a label too: an address, or the start of a name.
    """
    found = {row: point for row, point in points.items() if any(point)}
    for row in points.keys() - found.keys():
        problems.add("0, 0 is taken to mean that the position is not known", row)
    if found and _are_swapped(list(found.values()), around):
        problems.add("latitude and longitude are swapped throughout, and were put right")
        found = {row: _swapped(point) for row, point in found.items()}
    centre = middle(list(found.values()) or [around.point])
    spots = defaultdict(list)
    for row, point in list(found.items()):
        if unswapped(point, centre) != point:
            problems.add("latitude and longitude are swapped, and were put right", row)
            point = found[row] = _swapped(point)
        if is_on_earth(point):
            spots[point].append(row)
        else:
            problems.add("the position is not on Earth, so it is left out", row, _shown(point))
            del found[row]
    for point, rows in spots.items():
        unrelated = len({labels[row] for row in rows}) > len(rows) / 2
        if unrelated and _CROWD <= len(rows) < len(points) / 5:
            for row in rows:
                cause = "many unrelated places share this position, which looks like a geocoder's"
                problems.add(f"{cause} default and is left out", row, _shown(point))
                del found[row]
    return found


def _are_swapped(points: list[Point], around: Surroundings) -> bool:
    """If only the other way round are they on Earth, near the kiosk or among towns."""
    sample = points[:: len(points) // _SAMPLED + 1]
    centre = middle(sample)
    if not is_on_earth(centre) or not is_on_earth(_swapped(centre)):
        return is_on_earth(_swapped(centre))
    near, near_swapped = (each.metres_to(around.point) for each in (centre, _swapped(centre)))
    if min(near, near_swapped) < _FAR_M:
        return near_swapped < near and near > _SAME_AREA_M
    sample = [each for each in sample if is_on_earth(each) and is_on_earth(_swapped(each))]
    if not sample:
        return False
    as_given = median(map(around.metres_from_a_city, sample))
    return as_given > _IN_A_CITY_M and median(
        around.metres_from_a_city(_swapped(each)) for each in sample
    ) < min(_IN_A_CITY_M, as_given / 4)


def _swapped(point: Point) -> Point:
    return Point(point.lon, point.lat)


def _shown(point: Point) -> str:
    return f"{point.lat}, {point.lon}"


def _corners(geometry: Any) -> Iterator[Point]:
    waiting = [geometry]
    while waiting:
        match waiting.pop():
            case {"coordinates": inner} | {"geometries": inner}:
                waiting.append(inner)
            case [int() | float() as lon, int() | float() as lat, *_]:
                if abs(lat) < 1e9 and abs(lon) < 1e9:
                    yield Point(lat, lon)
            case [str(lon), str(lat), *_]:
                yield from filter(None, [point_of(lat, lon)])
            case list(inner):
                waiting += inner
