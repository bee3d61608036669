import pytest

from firmware_app.importers.joining import join


@pytest.mark.parametrize(
    ("other", "places"),
    [
        ("Foo Museum,Museum,60.1702", 1),
        ("Foo Museum,Bus stop,60.1702", 2),
        ("Foo Museum,Museum,60.19", 2),
        ("Bar Museum,Museum,60.17", 2),
    ],
)
def test_sources_merge_by_name_position_and_kind(read, other, places):
    rows = {"a.csv": "Foo Museum,Museum,60.17", "b.csv": other}
    datasets = [read(f"Name,Type,Lat,Lon\n{row},24.95", name) for name, row in rows.items()]
    assert sum(len(each.records) for each in join(datasets)) == places


def test_the_operators_sheet_wins_over_a_newer_map(read):
    tags = '<tag k="name" v="Foo Cafe"/><tag k="amenity" v="cafe"/><tag k="wheelchair" v="no"/>'
    node = f'<node id="1" lat="60.17" lon="24.95" timestamp="2030-01-01T00:00:00Z">{tags}</node>'
    extract = read(f'<osm version="0.6">{node}</osm>', "map.osm")
    sheet = read("Name,Lat,Lon,Wheelchair\nFoo Cafe,60.17,24.95,yes")
    (place,) = (record for each in join([extract, sheet]) for record in each.records)
    assert place.values("wheelchair") == ["yes"]
