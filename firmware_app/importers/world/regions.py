"""Continents, groups of countries and regions, and what lies within each."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from firmware_app.importers.world.atlas import Atlas, slug, world_id
from firmware_app.importers.world.factbook import FACTBOOK
from firmware_app.importers.world.tables import COMPILED, items, namings, number, point, table
from firmware_app.knowledge.records import Naming, Record
from firmware_app.messages.places import Point

_CONTINENT_PRIOR, _GROUP_PRIOR = 0.9, 0.7
_WINTER_AND_SUMMER = (datetime(2027, 1, 15), datetime(2027, 7, 15))
# Parts of a country that are on another continent, by their south-west and north-east corners.
_OVER_THE_LINE = (
    ("RU", Point(40, 60), Point(90, 180), "Asia"),
    ("RU", Point(40, -180), Point(90, -160), "Asia"),
    ("TR", Point(40.9, 26), Point(43, 29), "Europe"),
    ("ES", Point(27, -19), Point(30, -13), "Africa"),
)


def add_continents(atlas: Atlas) -> None:
    for row in table("continents"):
        parents = [atlas.find("continent", name).id for name in items(row["within"])]
        prior = _GROUP_PRIOR if parents else _CONTINENT_PRIOR
        area = atlas.create(
            "continent", namings(row["names"]), point=point(row["point"]), prior=prior
        )
        area.names += [Naming(word, "demonym") for word in items(row["demonyms"])]
        area.add("true_continent", "no" if parents else "yes").add("within", *parents)
        area.add("description", row["description"]).add("area", number(row["area"]))
        for code in row["members"].split():
            country = atlas.get("country", code).add("within", area.id)
            country.add("continent", None if parents else area.id)


def add_regions(atlas: Atlas) -> None:
    for row in table("regions"):
        names, codes = namings(row["names"]), row["country"].split()
        key = f"{codes[0]}-{row['code'] or slug(names[0].text)}"
        region = atlas.create(
            "region", names, key=key, point=point(row["point"]), prior=float(row["prior"])
        )
        region.add("country", *(atlas.get("country", code).id for code in codes))
        region.add("feature", row["feature"])
        region.add("area", number(row["area"])).add("population", number(row["population"]))


def link_regions(atlas: Atlas) -> None:
    """Give regions their capitals, which may lie outside them."""
    for row, region in zip(table("regions"), atlas.of_kind("region"), strict=True):
        for name in items(row["capital"]):
            inside = atlas.namesakes("city", name, [region])
            capital = atlas.find(
                "city", name, [region] if inside else atlas.linked(region, "country")
            )
            region.add("capital", capital.id)
            region.point = region.point or capital.point


def total_continents(atlas: Atlas) -> None:
    countries = atlas.of_kind("country")
    for row, area in zip(table("continents"), atlas.of_kind("continent"), strict=True):
        members = [country for country in countries if area.id in country.values("within")]
        for attribute in sorted({"population", "area"} - area.facts.keys()):
            total = sum(float(value) for country in members for value in country.values(attribute))
            area.add(attribute, total, source=FACTBOOK.name)
        if row["highest_point"]:
            area.add("highest_point", atlas.find("peak", row["highest_point"]).id)


def add_earth(atlas: Atlas) -> None:
    """The one that has no members, since all is within it."""
    (row,) = table("earth")
    people = sum(
        float(value) for each in atlas.of_kind("country") for value in each.values("population")
    )
    earth = Record(world_id("planet", "earth"), "continent", row["name"], prior=_GROUP_PRIOR)
    earth.add("true_continent", "no").add("area", number(row["area"]))
    earth.add("highest_point", atlas.find("peak", row["highest_point"]).id)
    atlas.records[earth.id] = earth.add("population", people, source=FACTBOOK.name)


def place_within(atlas: Atlas, record: Record) -> None:
    """List all that contains the record, the smallest first."""
    countries = atlas.linked(record, "country")
    source = record.facts["country"][0].source if countries else COMPILED.name
    if "continent" not in record.facts:
        record.add(
            "continent", *(_continent(atlas, record, each) for each in countries), source=source
        )
    continents = record.values("continent")
    groups = [
        group.id
        for country in countries
        for group in atlas.linked(country, "within")
        if set(continents) & set(group.values("within"))  # Siberia is not in Eastern Europe
    ]
    nearer = [
        value for part in ("part_of", "city", "region", "country") for value in record.values(part)
    ]
    record.add("within", *nearer, *continents, *groups, source=source)


def _continent(atlas: Atlas, record: Record, country: Record) -> str:
    lat, lon = record.point or (0, 0)
    for code, (south, west), (north, east), continent in _OVER_THE_LINE:
        if south <= lat <= north and west <= lon <= east and country.values("code") == [code]:
            return atlas.find("continent", continent).id
    return str(country.values("continent")[0])


def add_time_zones(atlas: Atlas) -> None:
    """Give countries and regions one zone for each different clock, the capital's first."""
    cities = sorted(
        atlas.of_kind("city"), key=lambda city: -sum(map(float, city.values("population")))
    )
    capitals_first = [
        (place, city)
        for place in [*atlas.of_kind("country"), *atlas.of_kind("region")]
        for city in atlas.linked(place, "capital")
    ] + [
        (place, city)
        for city in cities
        for place in atlas.linked(city, "country") + atlas.linked(city, "region")
    ]
    seen: set[tuple[str, tuple[timedelta | None, ...]]] = set()
    for place, city in capitals_first:
        for zone, source, _ in city.facts.get("local_time", ()):
            clock = (place.id, tuple(map(ZoneInfo(str(zone)).utcoffset, _WINTER_AND_SUMMER)))
            if clock not in seen:
                seen.add(clock)
                place.add("local_time", zone, source=source)
