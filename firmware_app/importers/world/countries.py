"""Countries and territories: the Factbook's facts, on GeoNames' list of codes."""

import json
import math
import re
from pathlib import Path
from typing import Any

import phonenumbers

from firmware_app.importers.world.atlas import Atlas
from firmware_app.importers.world.cities import GEONAMES
from firmware_app.importers.world.factbook import FACTBOOK, Profile, shortened, without_asides
from firmware_app.importers.world.tables import COMPILED, Row, items, namings, table
from firmware_app.knowledge.records import Naming, Record

_TEXTS = {
    "location": ("Geography", "Location"),
    "climate": ("Geography", "Climate"),
    "lowest_point": ("Geography", "Elevation", "lowest point"),
    "government": ("Government", "Government type"),
    "independence": ("Government", "Independence"),
    "flag": ("Government", "Flag"),
}
_NUMBERS = {
    "population": ("People and Society", "Population", "total"),
    "area": ("Geography", "Area", "total"),
    "life_expectancy": ("People and Society", "Life expectancy at birth", "total population"),
}
_GEONAMES_NUMBERS = {"population": "population", "area": "areakm2"}
_RELIGIONS_SHOWN = 4
# How the Factbook's lists of borders name what is known here by another name.
_BORDER_NAMES = {"Gaza Strip": "Palestine", "West Bank": "Palestine"}


class Countries:
    """Adds countries in two steps, since their cities must exist before their capitals do."""

    def __init__(self, atlas: Atlas, downloads: Path) -> None:
        self._atlas = atlas
        listed = json.loads((downloads / "geonames" / "countries.json").read_bytes())
        # GeoNames still lists dissolved states; a country is one that is on a continent.
        codes = sorted({code for row in table("continents") for code in row["members"].split()})
        self._listed: dict[str, dict[str, Any]] = {code: listed[code] for code in codes}
        pages = {path.stem.upper(): path for path in downloads.glob("factbook/*/*.json")}
        self.profiles = {code: Profile(pages.get(listed[code]["fips"])) for code in codes}
        self._everyday = {row["code"]: row for row in table("countries")}

    def add(self) -> None:
        for code, listed in self._listed.items():
            profile, everyday = self.profiles[code], self._everyday.get(code, {})
            names = namings(everyday.get("names") or listed["name"]) + _formal_names(profile)
            country = self._atlas.create("country", names, key=code, point=profile.point())
            country.add("code", code, source=GEONAMES.name)
            country.add("internet_domain", listed["tld"], source=GEONAMES.name)
            country.add("calling_code", _calling_code(code, listed["phone"]), source=GEONAMES.name)
            _add_measures(country, profile, listed)
            _add_prose(country, profile)
            _add_demonyms(country, profile, everyday)

    def link(self) -> None:
        for code, listed in self._listed.items():
            country = self._atlas.get("country", code)
            compiled = items(self._everyday.get(code, {}).get("capital", ""))
            source = COMPILED if compiled else GEONAMES
            for name in filter(None, compiled or [listed["capital"]]):
                capital = self._atlas.find("city", name, [country])
                country.add("capital", capital.id, source=source.name)
                country.point = country.point or capital.point
            for name in self.profiles[code].neighbours():
                for other in self._atlas.namesakes("country", _BORDER_NAMES.get(name, name))[:1]:
                    country.add("neighbours", other.id, source=FACTBOOK.name)


def finish_country(country: Record) -> None:
    """Derive what depends on facts that corrections may have changed."""
    people = max(map(float, country.values("population")), default=0)
    if people and (area := country.values("area")):
        counted = country.facts["population"][0]
        density = round(people / float(area[0]), 2)
        country.add("density", density, source=counted.source, date=counted.date)
    size = min(max(math.log10(people + 1) - 4, 0) / 4.5, 1)
    country.prior = 0.5 + 0.5 * size if country.values("sovereign") == ["no"] else 0.8 + 0.2 * size


def _formal_names(profile: Profile) -> list[Naming]:
    forms = ("conventional short form", "conventional long form")
    texts = (without_asides(profile.text("Government", "Country name", form)) for form in forms)
    return [Naming(text) for text in texts if text[:1].isupper() and not re.search("[;:]", text)]


def _calling_code(code: str, listed: str) -> str:
    """Islands that share +1 are dialled with their area code."""
    if shared := re.match(r"\+1-(\d{3})", listed):
        return f"+1 {shared[1]}"
    number = phonenumbers.country_code_for_region(code)
    return f"+{number}" if number else ""


def _add_measures(country: Record, profile: Profile, listed: dict[str, Any]) -> None:
    for attribute, path in _NUMBERS.items():
        if value := profile.number(*path):
            country.add(attribute, value, source=FACTBOOK.name, date=profile.year(*path))
        elif attribute in _GEONAMES_NUMBERS:
            older = listed[_GEONAMES_NUMBERS[attribute]]
            country.add(attribute, older or None, source=GEONAMES.name)
    coast_km = profile.number("Geography", "Coastline")
    if coast_km is not None:
        country.add("coastline", coast_km * 1000, source=FACTBOOK.name)
        country.add("landlocked", "no" if coast_km else "yes", source=FACTBOOK.name)


def _add_prose(country: Record, profile: Profile) -> None:
    for attribute, path in _TEXTS.items():
        country.add(attribute, shortened(profile.text(*path)), source=FACTBOOK.name)
    path = ("People and Society", "Religions")
    largest = ", ".join(without_asides(profile.text(*path)).split(", ")[:_RELIGIONS_SHOWN])
    country.add("religion", shortened(largest), source=FACTBOOK.name, date=profile.year(*path))
    country.passages += profile.passages()


def _add_demonyms(country: Record, profile: Profile, everyday: Row) -> None:
    if words := items(everyday.get("demonyms", "")):
        country.add("demonym", words[0], source=COMPILED.name)
    else:
        adjectives, nouns = (
            _capitalised(profile.text("People and Society", "Nationality", part))
            for part in ("adjective", "noun")
        )
        countable = [noun.removesuffix("(s)") for noun in nouns if noun.endswith("(s)")]
        adjectives = [without_asides(adjective) for adjective in adjectives]
        plurals = [f"{noun}s" for noun in countable]
        words = adjectives + plurals + countable
        shown = words[0] if words else ""
        if countable and countable[0] != shown:
            shown = f"{plurals[0]} ({shown})"
        country.add("demonym", shown, source=FACTBOOK.name)
    country.names += [Naming(word, "demonym") for word in words]


def _capitalised(text: str) -> list[str]:
    """The terms in "Lao or Laotian; note..."."""
    terms = re.split(r", (?:or )?| or |/", text.partition(";")[0])
    return [term for term in terms if term[:1].isupper()]
