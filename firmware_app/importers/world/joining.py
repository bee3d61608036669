"""The order in which the world's parts are joined."""

from pathlib import Path

from firmware_app.importers.naming import add_spoken_names
from firmware_app.importers.world import regions
from firmware_app.importers.world.atlas import Atlas
from firmware_app.importers.world.cities import GEONAMES, add_cities, finish_cities
from firmware_app.importers.world.countries import Countries, finish_country
from firmware_app.importers.world.country_facts import CLDR, add_country_facts
from firmware_app.importers.world.factbook import FACTBOOK
from firmware_app.importers.world.features import add_features
from firmware_app.importers.world.tables import COMPILED
from firmware_app.knowledge.records import Dataset


def read_world(downloads: Path) -> Dataset:
    """Every record of the world source. A fact that names no source is from the tables."""
    atlas = Atlas()
    countries = Countries(atlas, downloads)
    countries.add()
    regions.add_continents(atlas)
    regions.add_regions(atlas)
    add_cities(atlas, downloads)
    countries.link()
    regions.link_regions(atlas)
    add_country_facts(atlas)
    for country in atlas.of_kind("country"):
        finish_country(country)
    finish_cities(atlas)
    add_features(atlas, countries.profiles)
    regions.total_continents(atlas)
    regions.add_earth(atlas)
    regions.add_time_zones(atlas)
    for record in atlas.records.values():
        if record.kind not in {"continent", "country"}:
            regions.place_within(atlas, record)
        add_spoken_names(record)
    return Dataset(COMPILED, list(atlas.records.values()), cited=(FACTBOOK, GEONAMES, CLDR))
