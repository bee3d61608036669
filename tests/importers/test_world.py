"""The world database as set-up built it."""

import pytest

from firmware_app.importers.world.factbook import shortened
from firmware_app.importers.world.tables import table
from firmware_app.knowledge.attributes import attributes
from firmware_app.knowledge.records import SHORT_TEXT
from firmware_app.language.text import spelling_key
from firmware_app.settings.paths import KB_DIR

SOVEREIGN = ("sovereign", "yes")


@pytest.fixture
def world(knowledge):
    return knowledge.databases[-1]


def linked(knowledge, entity_id, attribute):
    return [knowledge.entity(fact.value).name for fact in knowledge.facts(entity_id, attribute)]


def inside(continent):
    return "within", f"world:continent-{continent}"


@pytest.mark.parametrize("file", sorted((KB_DIR / "world").glob("*.psv")), ids=lambda f: f.stem)
def test_every_row_of_a_table_fits_its_header(file):
    assert [row for row in table(file.stem) if None in row or None in row.values()] == []


def test_every_fact_fits_the_table_of_attributes(world):
    stored = "SELECT DISTINCT attribute, kind, position > 0, typeof(value) = 'text'"
    for name, kind, many, is_text in world.rows(
        f"{stored} FROM facts JOIN entities ON entity = number"
    ):
        attribute = attributes()[name]
        assert kind in attribute.of, (name, kind)
        assert attribute.many or not many, name
        assert is_text == (attribute.type != "number"), name


def test_every_reference_leads_to_an_entity(world):
    references = "SELECT value FROM facts WHERE value GLOB 'world:*'"
    assert world.rows(f"{references} EXCEPT SELECT id FROM entities") == []


def test_texts_fit_the_screen_and_hold_no_markup(world):
    faulty = "SELECT value FROM facts WHERE length(value) > ? OR value GLOB '*<[a-z/]*'"
    assert world.rows(faulty, [SHORT_TEXT]) == []


def test_all_195_states_have_the_basic_facts(knowledge):
    states = knowledge.having(*SOVEREIGN)
    basics = (
        "capital",
        "population",
        "area",
        "currency",
        "language",
        "highest_point",
        "local_time",
    )
    assert len(states) == 195
    assert [(s.name, a) for s in states for a in basics if not knowledge.facts(s.id, a)] == []


def test_borders_are_mutual(knowledge):
    borders = {
        (country.id, fact.value)
        for country in knowledge.of_kind("country")
        for fact in knowledge.facts(country.id, "neighbours")
    }
    assert borders == {(other, one) for one, other in borders}


def test_a_correction_carries_its_date(knowledge):
    assert knowledge.facts("world:country-BG", "currency") == [
        ("world:currency-EUR", "world", "2026-01-01")
    ]


def test_a_country_on_two_continents_lists_the_main_one_first(knowledge):
    assert linked(knowledge, "world:country-RU", "continent") == ["Europe", "Asia"]
    vladivostok = knowledge.named(["vladivostok"])[0].entity
    assert linked(knowledge, vladivostok.id, "within") == ["Russia", "Asia"]


def test_the_capitals_clock_comes_first(knowledge):
    assert knowledge.facts("world:country-BR", "local_time")[0].value == "America/Sao_Paulo"


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Holland", "country-NL"),
        ("Georgia", "country-GE"),
        ("Singapore", "country-SG"),
        ("Swedes", "country-SE"),
        ("Farsi", "language-fa"),
        ("zloty", "currency-PLN"),
        ("Mt Fuji", "peak-mount-fuji"),
        ("Paris", "city-2988507"),
        ("München", "city-2867714"),
    ],
)
def test_the_likeliest_namesake_comes_first(knowledge, said, meant):
    assert knowledge.named([spelling_key(said)])[0].entity.id == f"world:{meant}"


@pytest.mark.parametrize(
    ("kind", "attribute", "having", "top"),
    [
        ("peak", "elevation", [], "Mount Everest, K2, Kangchenjunga"),
        ("peak", "elevation", [inside("africa")], "Kilimanjaro, Mount Kenya, Mount Stanley"),
        ("river", "length", [inside("europe")], "Volga, Danube, Ural River"),
        ("sea", "area", [("feature", "sea")], "Philippine Sea, Coral Sea, Arabian Sea"),
        ("country", "area", [SOVEREIGN, inside("europe")], "Russia, France, Ukraine"),
        ("city", "population", [("within", "world:country-US")], "New York, Los Angeles, Chicago"),
    ],
)
def test_rankings_are_as_an_atlas_gives_them(knowledge, kind, attribute, having, top):
    ranked = knowledge.ranked(kind, attribute, ascending=False, having=having, limit=3)
    assert ", ".join(entity.name for entity, _ in ranked) == top


def test_long_prose_is_cut_between_clauses_and_never_inside_brackets():
    text = f"1 May 1900 (from Here; and from There); {'later ' * 30}"
    assert shortened(text) == "1 May 1900 (from Here; and from There)"
