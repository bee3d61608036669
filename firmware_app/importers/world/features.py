"""Peaks, waters, deserts, islands and landmarks."""

import re
from collections.abc import Mapping

from babel.lists import format_list

from firmware_app.importers.world.atlas import Atlas, slug
from firmware_app.importers.world.factbook import FACTBOOK, Profile, shortened, without_asides
from firmware_app.importers.world.tables import Row, items, namings, number, point, table
from firmware_app.knowledge.records import Naming, Record, Value

# Each table and its kind, in an order that lets later ones refer to earlier ones.
_TABLES = {
    "ranges": "peak",
    "peaks": "peak",
    "rivers": "river",
    "lakes": "lake",
    "seas": "sea",
    "deserts": "desert",
    "islands": "island",
    "landmarks": "landmark",
}
_TEXTS = ("mouth", "built", "location", "description", "local_time")
_NUMBERS = ("elevation", "height", "depth", "area", "population")
_HIGHEST_POINT = re.compile(r"(?P<name>.+?),? (?P<metres>\d[\d,]*)(?: m\b|$)")
_MINOR_PEAK_PRIOR = 0.2
_MOST_REGIONS_NAMED = 3


def add_features(atlas: Atlas, profiles: Mapping[str, Profile]) -> None:
    rows = [(row, kind) for name, kind in _TABLES.items() for row in table(name)]
    records = [_add(atlas, row, kind) for row, kind in rows]
    for (row, _), record in zip(rows, records, strict=True):
        if row.get("highest_point"):
            record.add("highest_point", atlas.find("peak", row["highest_point"]).id)
    for code, profile in profiles.items():
        country = atlas.get("country", code)
        if "highest_point" not in country.facts:
            _add_highest_point(atlas, country, profile)


def _add(atlas: Atlas, row: Row, kind: str) -> Record:
    names = namings(row["names"])
    record = atlas.create(kind, names, point=point(row["point"]), prior=float(row["prior"]))
    record.add("feature", *(items(row.get("feature", "")) or [kind]))
    for attribute in _TEXTS:
        record.add(attribute, row.get(attribute))
    for attribute in _NUMBERS:
        record.add(attribute, number(row.get(attribute, "")))
    record.add("length", number(row.get("length_km", ""), 1000))
    _place(atlas, record, row)
    return record


def _place(atlas: Atlas, record: Record, row: Row) -> None:
    """A * after a country or region marks the feature as its highest point."""
    countries = []
    for cell in row["countries"].split():
        countries.append(atlas.get("country", cell.rstrip("*")))
        countries[-1].add("highest_point", record.id if cell.endswith("*") else None)
    regions = []
    for cell in items(row.get("regions", "")):
        regions.append(atlas.find("region", cell.rstrip("*"), countries))
        regions[-1].add("highest_point", record.id if cell.endswith("*") else None)
    cities = [atlas.find("city", name, regions or countries) for name in items(row.get("city", ""))]
    ranges = [atlas.find("peak", name) for name in items(row.get("range", ""))]
    for city in cities:
        record.add("city", city.id).add("local_time", *city.values("local_time"))
        record.add("region", *city.values("region"))
    record.add("within", *(each.id for each in ranges))
    record.add("region", *(each.id for each in regions))
    record.add("country", *(each.id for each in countries))
    for name in items(row.get("continents", "")):
        record.add("continent", atlas.find("continent", name).id)
    if "location" not in record.facts:
        # Regions of one country beside another country would read as one list.
        local = regions if len(countries) == 1 and len(regions) <= _MOST_REGIONS_NAMED else []
        parts = [cities, ranges[:1], local, countries or atlas.linked(record, "continent")]
        listed = [format_list([each.name for each in part], locale="en_GB") for part in parts]
        record.add("location", ", ".join(filter(None, listed)))


def _add_highest_point(atlas: Atlas, country: Record, profile: Profile) -> None:
    """The Factbook's, for a country whose highest point is not in the tables."""
    text = without_asides(profile.text("Geography", "Elevation", "highest point"))
    if found := _HIGHEST_POINT.match(text):
        # A name is enough by itself; an "unnamed elevation" needs its whereabouts.
        name = re.split(" on |/", found["name"])[0] if text[0].isupper() else found["name"]
        name = shortened(name).replace("Mt. ", "Mount ")
        key = f"{country.values('code')[0]}-{slug(name)}"
        peak = atlas.create("peak", [Naming(name)], key=key, prior=_MINOR_PEAK_PRIOR)
        metres = float(found["metres"].replace(",", ""))
        facts: dict[str, Value] = {
            "elevation": metres,
            "country": country.id,
            "location": country.name,
        }
        for attribute, value in facts.items():
            peak.add(attribute, value, source=FACTBOOK.name)
        country.add("highest_point", peak.add("feature", "peak").id, source=FACTBOOK.name)
