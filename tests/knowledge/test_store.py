import random
from datetime import datetime

import pytest

from firmware_app.knowledge.building import build
from firmware_app.knowledge.categories import categories, with_broader
from firmware_app.knowledge.records import Dataset, Naming, Prose, Record, Source
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import Point
from firmware_app.messages.errors import DamagedAssetError

TOWN = Source("town", "The town", "2026")


@pytest.fixture
def store(tmp_path, paths):
    def made_of(*records):
        build(tmp_path / "site.sqlite", [Dataset(TOWN, list(records))])
        return Knowledge(tmp_path / "site.sqlite", paths.world_database)

    return made_of


def test_every_broader_category_exists():
    assert {name for each in categories().values() for name in each.broader} <= set(categories())
    assert with_broader(["pub"]) == ["pub", "bar", "nightlife"]


def test_a_thing_is_found_by_each_spelling_once(store):
    names = [Naming("Orla", "partial"), Naming("CAFE ORLA"), Naming("Orla", "alias", "ga")]
    found = store(Record("town:1", "venue", "Café Orla", names=names)).named(["cafe orla", "orla"])
    assert sorted(name[1:] for name in found if name.entity.source == "town") == [
        ("Café Orla", "cafe orla", "main", ""),
        ("Orla", "orla", "alias", "ga"),
    ]


def test_the_sites_copy_of_an_entity_stands_in_for_the_worlds(store):
    knowledge = store(Record("world:country-FI", "country", "Finland").add("population", 7))
    assert knowledge.facts("world:country-FI", "population") == [(7, "town", "2026")]
    assert knowledge.having("code", "FI", "country") == []
    assert knowledge.having("code", "SE", "country")


@pytest.mark.parametrize("centre", [Point(60, 25), Point(-17, 179.999), Point(89.99, 0)])
@pytest.mark.parametrize("wanted", [(), ("cafe",), ("zoo", "atm")])
def test_nearest_agrees_with_measuring_every_place(store, centre, wanted):
    chance = random.Random(1)
    records = []
    for number in range(1000):  # enough that the common ones are found by rings
        lat = centre.lat + chance.uniform(-0.01, 0.01)
        lon = (centre.lon + chance.uniform(-0.03, 0.03) + 180) % 360 - 180
        category = chance.choices(["cafe", "zoo", "atm"], [90, 5, 5])[0]
        records.append(
            Record(f"town:{number}", "venue", "", Point(lat, lon)).add("category", category)
        )
    expected = sorted(
        (metres, record.id)
        for record in records
        if (metres := centre.metres_to(record.point)) <= 900
        and (not wanted or record.values("category")[0] in wanted)
    )
    found = store(*records).nearest(centre, "venue", categories=wanted, radius_m=900)
    assert [entity.id for entity in found] == [entity_id for _, entity_id in expected] != []


@pytest.mark.parametrize(
    ("point", "city"), [(Point(60.184, 24.95), "Helsinki"), (Point(42.3736, -71.11), "Cambridge")]
)
def test_a_point_is_in_its_city_and_not_its_district_or_neighbour(knowledge, point, city):
    assert knowledge.locate(point).name == city


def test_an_event_is_on_from_its_start_until_just_before_its_end(store):
    def at(hour):
        return datetime(2027, 6, 1, hour)

    knowledge = store(Record("town:1", "event", "Fair", times=[(at(10), at(12))]))
    spans = [(8, 10), (10, 10), (11, 11), (9, 20), (12, 12), (12, 14)]
    assert [len(knowledge.events(at(a), at(b))) for a, b in spans] == [0, 1, 1, 1, 0, 0]


def test_the_sentence_with_the_most_weight_of_terms_is_found_first(store):
    prose = Prose("The bells are old. The zorblé bells ring at noon. Nothing else does.")
    library = store(Record("town:1", "venue", "Tower", passages=[prose])).libraries[0]
    found = library.search([{"zorbl": 3.0}, {"bell": 1.0}, {"near": 9.0}], limit=2)
    assert found[0].text == "The zorblé bells ring at noon." and len(found) == 2


def test_a_reader_keeps_the_old_data_and_learns_of_the_new(store):
    old = store(Record("town:1", "venue", "Old"))
    assert not old.stale
    store(Record("town:1", "venue", "New"))
    assert old.stale
    assert old.entity("town:1").name == "Old"


def test_a_failed_build_leaves_the_old_database_and_no_draft(store, tmp_path):
    def interrupted():
        yield Dataset(TOWN, [Record("town:2", "venue", "New")])
        raise KeyboardInterrupt

    knowledge = store(Record("town:1", "venue", "Old"))
    with pytest.raises(KeyboardInterrupt):
        build(tmp_path / "site.sqlite", interrupted())
    assert not knowledge.stale
    assert [file.name for file in tmp_path.iterdir()] == ["site.sqlite"]


@pytest.mark.parametrize("content", [b"", b"not a database" * 100])
def test_a_damaged_database_is_named(tmp_path, content):
    (tmp_path / "site.sqlite").write_bytes(content)
    with pytest.raises(DamagedAssetError, match=r"site\.sqlite is damaged"):
        Knowledge(tmp_path / "site.sqlite")
