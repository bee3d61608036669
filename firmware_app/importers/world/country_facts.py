"""Currencies and languages, and the compiled facts and corrections about countries."""

import math
from collections.abc import Iterable
from datetime import date

from babel import Locale
from babel.languages import get_official_languages
from babel.numbers import get_currency_name, get_territory_currencies

from firmware_app.importers.world.atlas import Atlas, world_id
from firmware_app.importers.world.tables import COMPILED, items, namings, table
from firmware_app.knowledge.attributes import attributes
from firmware_app.knowledge.records import Naming, Record, Source, Value

CLDR = Source("world/cldr", "Unicode CLDR", "2026")
_CURRENCIES_AS_OF = date(2027, 1, 1)  # fixed, so that a wrong clock builds the same world


def add_country_facts(atlas: Atlas) -> None:
    countries = atlas.of_kind("country")
    for country in countries:
        code = str(country.values("code")[0])
        currencies = get_territory_currencies(code, _CURRENCIES_AS_OF)
        _replace(atlas, country, "currency", currencies, CLDR)
        spoken = [tag.partition("_")[0] for tag in get_official_languages(code, de_facto=True)]
        _replace(atlas, country, "language", spoken, CLDR)
    for row in table("country_facts"):
        codes = row["countries"].split()
        listed = countries if codes == ["*"] else [atlas.get("country", code) for code in codes]
        for country in listed:
            _replace(atlas, country, row["attribute"], items(row["values"]), COMPILED)
    for row in table("corrections"):
        country, dated = atlas.get("country", row["country"]), COMPILED._replace(date=row["date"])
        _replace(atlas, country, row["attribute"], items(row["values"]), dated)
    _add_used(atlas, countries, "currency")
    _add_used(atlas, countries, "language")


def _replace(
    atlas: Atlas, country: Record, attribute: str, cells: Iterable[str], source: Source
) -> None:
    values = [_value(atlas, country, attribute, cell) for cell in cells]
    country.facts.pop(attribute, None)
    country.add(attribute, *values, source=source.name, date=source.date)


def _value(atlas: Atlas, country: Record, attribute: str, cell: str) -> Value:
    match attribute:
        case "currency" | "language":
            return world_id(attribute, cell)
        case "neighbours":
            return atlas.get("country", cell).id
        case "capital":
            return atlas.find("city", cell, [country]).id
        case "continent":
            return atlas.find("continent", cell).id
    return float(cell) if attributes()[attribute].type == "number" else cell


def _add_used(atlas: Atlas, countries: list[Record], kind: str) -> None:
    """Make an entity of each currency or language, the better known for having more users."""
    users: dict[str, float] = {}
    for country in countries:
        people = sum(map(float, country.values("population")))
        for position, used in enumerate(country.values(kind), start=1):
            code = str(used).removeprefix(world_id(kind, ""))
            users[code] = users.get(code, 1) + people / position**2
    rows = {row["code"]: row for row in table("currencies_and_languages") if row["kind"] == kind}
    for code, people in users.items():
        row = rows.get(code, {})
        names = namings(row["names"]) if row else _cldr_names(kind, code)
        prior = float(row.get("prior") or max(0.1 * math.log10(people) - 0.15, 0.2))
        atlas.create(kind, names, key=code, prior=prior).add("code", code, source=CLDR.name)


def _cldr_names(kind: str, code: str) -> list[Naming]:
    if kind == "language":
        return [Naming(Locale("en").languages[code])]
    whole = [get_currency_name(code, count, "en") for count in (1, 2)]
    return [*map(Naming, whole), *(Naming(name.split()[-1], "partial") for name in whole)]
