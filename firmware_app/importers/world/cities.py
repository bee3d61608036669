"""Cities: GeoNames' list, with the names and fame that it lacks."""

import json
import math
import re
from pathlib import Path
from typing import Any

from firmware_app.importers.world.atlas import Atlas, slug, world_id
from firmware_app.importers.world.tables import Row, items, namings, number, point, table
from firmware_app.knowledge.records import Fact, Naming, Record, Source
from firmware_app.messages.places import Point

GEONAMES = Source("world/geonames", "GeoNames", "2026")

_SMALLEST_LISTED = 15_000
_MANY_NAMES = 80  # a city that is named in this many languages is known everywhere
_UNLISTED_PRIOR_LIMIT = 0.7  # the famous cities are in the table, with their own priors
_CAPITAL_PRIOR = {"country": 0.68, "territory": 0.4, "region": 0.42}
# What follows these is a river, a patron or a coast, and is seldom said.
_QUALIFIER = re.compile(r"[ -](?:am|an der|im|upon|on|sur|nad|de la|de los|del)[ -]")
# GeoNames marks the districts of some cities this way: "Paris 15 Vaugirard", "Zürich (Kreis 7)".
_NUMBERED_DISTRICT = re.compile(r"\d")


def add_cities(atlas: Atlas, downloads: Path) -> None:
    listed = json.loads((downloads / "geonames" / "cities15000.json").read_bytes())
    for city in listed.values():
        if not _NUMBERED_DISTRICT.search(city["name"]):
            _add_listed(atlas, city)
    for row in table("cities"):
        country = atlas.get("country", row["country"])
        city = _add_unlisted(atlas, row, country) if row["point"] else _renamed(atlas, row, country)
        city.prior = number(row["prior"]) or city.prior
        if row["population"]:
            city.facts["population"] = [Fact(int(row["population"]))]
    for row in table("districts"):
        inside = [atlas.get("country", row["country"])]
        for name in items(row["districts"]):
            atlas.find("city", name, inside).add(
                "part_of", atlas.find("city", row["city"], inside).id
            )


def finish_cities(atlas: Atlas) -> None:
    """Raise capitals above their namesakes, and say in what language the other names are."""
    for place in [*atlas.of_kind("country"), *atlas.of_kind("region")]:
        rank = "territory" if place.values("sovereign") == ["no"] else place.kind
        for capital in atlas.linked(place, "capital"):
            # Djibouti, Monaco and Singapore are the countries first.
            if capital.name != place.name:
                capital.prior = max(capital.prior, _CAPITAL_PRIOR[rank])
    for city in atlas.of_kind("city"):
        (country,) = atlas.linked(city, "country")
        for language in atlas.linked(country, "language")[:1]:
            code = str(language.values("code")[0])
            if len(code) == 2:
                city.names = [name._replace(language=code) for name in city.names]


def _add_listed(atlas: Atlas, listed: dict[str, Any]) -> None:
    country = listed["countrycode"]
    names = [Naming(text.strip()) for text in re.sub(r" \(.*", "", listed["name"]).split(" / ")]
    if len(short := _QUALIFIER.split(names[0].text)) > 1:
        names.append(Naming(short[0], "partial"))
    city = atlas.create(
        "city",
        names,
        key=str(listed["geonameid"]),
        point=Point(listed["latitude"], listed["longitude"]),
        prior=_prior(listed["population"], len(listed["alternatenames"])),
    )
    region = world_id("region", f"{country}-{listed['admin1code']}")
    city.add("country", atlas.get("country", country).id, source=GEONAMES.name)
    city.add("region", region if region in atlas.records else None, source=GEONAMES.name)
    city.add("population", listed["population"] or None, source=GEONAMES.name)
    city.add("local_time", listed["timezone"], source=GEONAMES.name)


def _prior(population: int, names: int) -> float:
    size = math.log10(max(population, _SMALLEST_LISTED) / _SMALLEST_LISTED)
    return min(0.08 + 0.14 * size + 0.25 * min(names / _MANY_NAMES, 1), _UNLISTED_PRIOR_LIMIT)


def _renamed(atlas: Atlas, row: Row, country: Record) -> Record:
    names = namings(row["names"])
    found = [city for name in names for city in atlas.namesakes("city", name.text, [country])]
    if not found:
        raise LookupError(f"the tables mention the city {row['names']}, which is not in the data")
    city = max(found, key=lambda each: each.prior)
    atlas.rename(city, [*names, *city.names])
    return city


def _add_unlisted(atlas: Atlas, row: Row, country: Record) -> Record:
    names = namings(row["names"])
    key = f"{row['country']}-{slug(names[0].text)}"
    city = atlas.create("city", names, key=key, point=point(row["point"]), prior=_prior(0, 0))
    regions = [atlas.find("region", name, [country]).id for name in items(row["region"])]
    city.add("country", country.id)
    city.add("region", *regions)
    return city.add("local_time", row["local_time"])
