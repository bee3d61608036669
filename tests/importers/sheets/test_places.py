import pytest


def test_a_ruined_phone_is_unknown_and_reported_with_its_row(read):
    dataset = read("Name,Phone\nFoo,3.53E+12\nBar,35340445325\n")
    assert [each.values("phone") for each in dataset.records] == [[], ["+353 404 45325"]]
    assert "list.csv, row 2 ('3.53E+12')" in dataset.problems[0]


def test_a_place_with_every_tag_is_none_of_them(read):
    text = 'Name,Tags\nFoo Island,"Restaurant,Shopping,Castle,Sailing,Walking"\n'
    text += 'Foo Castle,"Cafe,Castle"'
    assert [each.values("category")[0] for each in read(text).records] == ["attraction", "castle"]


def test_a_name_gives_the_kind_in_a_file_that_is_just_called_places(read):
    (place,) = read("Name\nFoo Museum", "places.csv").records
    assert place.values("category")[0] == "museum"


def test_names_under_an_unknown_header_are_missed_aloud(read):
    assert "--map" in read("Naam,Type,Lat,Lon\nFoo,Museum,60.17,24.95").problems[0]


def test_a_row_for_each_day_makes_one_place_with_its_week(read):
    dataset = read("Name,Day,Opens,Closes\nFoo,Mon,10:00,17:00\nFoo,Tue,10:00,19:00")
    assert [each.values("hours") for each in dataset.records] == [
        ["Mo 10:00-17:00; Tu 10:00-19:00"]
    ]
    assert dataset.refused == 0


def test_hours_beside_those_of_another_season_are_only_shown(read):
    both, one = read("Name,Hours,Winter hours\nFoo,10-6,11-3\nBar,10-6,").records
    assert both.values("hours") == ['"10-6 (Winter hours 11-3)"']
    assert one.values("hours") == ["10:00-18:00"]


@pytest.mark.parametrize(
    ("cell", "shown"),
    [("<p>Toys &amp; <b>games</b>.</p><p>Free.</p>", "Toys & games. Free."), ("Age <5", "Age <5")],
)
def test_a_description_from_a_website_loses_its_html(read, cell, shown):
    assert read(f"Name,Description\nFoo,{cell}").records[0].values("description") == [shown]


def test_an_unknown_type_in_a_nameless_list_of_toilets_is_a_toilet(read):
    rows = (f"{kind},60.{n}1,24.95" for n, kind in enumerate(["Toilet"] * 9 + ["Cabin"]))
    places = read("\n".join(["Type,Lat,Lon", *rows])).records
    assert [each.values("category")[0] for each in places] == ["toilets"] * 10
