"""Checks the compiled world tables against sources that they were not compiled from.

    python bench/world_check.py NATURAL_EARTH_FOLDER [WORDNET_FOLDER]

The first folder holds Natural Earth's elevation points (10m), lakes and river centrelines (50m)
as GeoJSON. The second is that of Debian's wordnet-base. Prints each disagreement, then totals.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path

from firmware_app.importers.world.factbook import Profile
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.text import spelling_key
from firmware_app.messages import Point
from firmware_app.settings.paths import Paths

FEATURES = ("peak", "river", "lake", "sea", "desert", "island", "landmark")


class World:
    def __init__(self, paths):
        self.knowledge = Knowledge(paths.world_database)

    def values(self, entity, attribute):
        return [fact.value for fact in self.knowledge.facts(entity.id, attribute)]

    def compiled(self, entity, attribute):
        """The value, unless it was itself taken from a download."""
        facts = self.knowledge.facts(entity.id, attribute)
        return next((fact.value for fact in facts if fact.source == "world"), None)

    def called(self, names, kinds):
        found = self.knowledge.named(spelling_key(name) for name in names if name)
        return {each.entity for each in found if each.entity.kind in kinds}


def within(share, ours, theirs):
    return abs(ours - theirs) <= share * theirs, f"{ours:,.0f} against {theirs:,.0f}"


def against_factbook(world, downloads):
    """Yields (check, entity, agrees, figures), as do the other comparisons."""
    codes = json.loads((downloads / "geonames" / "countries.json").read_bytes())
    for country in world.knowledge.of_kind("country"):
        fips = codes[world.values(country, "code")[0]]["fips"].lower()
        profile = Profile(next(downloads.glob(f"factbook/*/{fips}.json"), None))
        stated = re.search(
            r"(\d[\d,]{2,})", profile.text("Geography", "Elevation", "highest point")
        )
        for peak in map(world.knowledge.entity, world.values(country, "highest_point")):
            if stated and (ours := world.compiled(peak, "elevation")):
                theirs = float(stated[1].replace(",", ""))
                yield "Factbook: highest point, to 2%", peak, *within(0.02, ours, theirs)
        lakes = ("Geography", "Major lakes (area sq km)")
        listings = [
            ("river", "length", 1000, ("Geography", "Major rivers (by length in km)")),
            ("lake", "area", 1, (*lakes, "fresh water lake(s)")),
            ("lake", "area", 1, (*lakes, "salt water lake(s)")),
        ]
        for kind, attribute, scale, path in listings:
            for item in re.split(r"km; ", profile.text(*path)):
                if found := re.match(r"(.+?)(?: river| \(| - ).*?([\d,]{3,}) *(sq )?(km)?$", item):
                    theirs = float(found[2].replace(",", "")) * scale
                    for entity in world.called([found[1]], [kind]):
                        if country.id in world.values(entity, "country"):
                            ours = world.compiled(entity, attribute)
                            check = f"Factbook: {kind} {attribute}, to 10%"
                            yield check, entity, *within(0.1, ours, theirs)


def against_natural_earth(world, folder):
    layers = {"peak": ("elevation_points", 30), "lake": ("lakes", 250), "river": ("rivers", 100)}
    for kind, (layer, limit_km) in layers.items():
        pattern = "*_lakes.geojson" if kind == "lake" else f"*_{layer}*.geojson"
        nearest = {}
        for feature in json.loads(next(folder.glob(pattern)).read_bytes())["features"]:
            about = feature["properties"]
            for entity in world.called([about.get("name"), about.get("name_en")], [kind]):
                if entity.point and feature["geometry"]:
                    spots = vertices(feature["geometry"]["coordinates"])
                    km = min(map(entity.point.metres_to, spots)) / 1000
                    if entity not in nearest or km < nearest[entity][0]:
                        nearest[entity] = km, about.get("elevation")
        for entity, (km, theirs) in nearest.items():
            check = f"Natural Earth: {kind} position, to {limit_km} km"
            yield check, entity, km <= limit_km, f"{km:,.0f} km away"
            if km <= limit_km and theirs and (ours := world.compiled(entity, "elevation")):
                yield "Natural Earth: elevation, to 2%", entity, *within(0.02, ours, theirs)


def vertices(coordinates):
    if isinstance(coordinates[0], list):
        return [point for part in coordinates for point in vertices(part)]
    return [Point(coordinates[1], coordinates[0])]


def against_wordnet(world, folder):
    """One of the countries or continents that WordNet puts a feature in should contain it."""
    lines = (folder / "data.noun").read_text().splitlines()
    rows = {line[:8]: line.partition(" | ")[0].split() for line in lines if line[0] != " "}
    names = {
        offset: [word.replace("_", " ") for word in row[4 : 4 + 2 * int(row[3], 16) : 2]]
        for offset, row in rows.items()
    }
    placed = {}
    for offset, row in rows.items():
        if "@i" in row and "#p" in row:
            wholes = [name for at, x in enumerate(row) if x == "#p" for name in names[row[at + 1]]]
            places = world.called(wholes, ["continent", "country"])
            for entity in world.called(names[offset], FEATURES):
                if places and entity.name in names[offset]:
                    placed.setdefault(entity, set()).update(places)
    for entity, places in placed.items():
        containers = {*world.values(entity, "within")}
        agrees = any(place.id in containers or place.name == entity.name for place in places)
        yield "WordNet: container", entity, agrees, ", ".join(sorted(p.name for p in places))


def against_geonames(world):
    for landmark in world.knowledge.of_kind("landmark"):
        for city in map(world.knowledge.entity, world.values(landmark, "city")):
            km = landmark.point.metres_to(city.point) / 1000
            yield "GeoNames: landmark to its city, 40 km", landmark, km <= 40, f"{km:,.0f} km away"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("natural_earth", type=Path)
    parser.add_argument("wordnet", type=Path, nargs="?", default=Path("/usr/share/wordnet"))
    arguments = parser.parse_args()
    paths = Paths.resolve()
    world = World(paths)
    results = {
        *against_factbook(world, paths.downloads),
        *against_natural_earth(world, arguments.natural_earth),
        *against_wordnet(world, arguments.wordnet),
        *against_geonames(world),
    }
    for line in sorted(
        f"{c}: {e.name}, {figures}" for c, e, agrees, figures in results if not agrees
    ):
        print(line)
    agreeing = Counter(check for check, _, agrees, _ in results if agrees)
    print()
    for check, total in sorted(Counter(check for check, *_ in results).items()):
        print(f"{agreeing[check]:4} of {total:4}  {check}")


if __name__ == "__main__":
    main()
