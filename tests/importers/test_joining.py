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
