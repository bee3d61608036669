import re
from pathlib import Path

import osmium
import pytest

from firmware_app.importers.osm.classifying import categories_of
from firmware_app.messages import GuidepostError
from firmware_app.settings.config import SiteSettings
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.assembly import Assembly
from firmware_app.upkeep.catalogue import Listing
from firmware_app.upkeep.imports import read_file

TOWN = Path(__file__).with_name("town.osm")


def read(path):
    surroundings = Assembly(Paths.resolve(), SiteSettings()).surroundings
    return read_file(path, Listing("town", date="2027-01-01"), surroundings)


@pytest.fixture(scope="module")
def town():
    return read(TOWN)


@pytest.fixture(scope="module")
def place(town):
    return {record.id.removeprefix("town:"): record for record in town.records}


def names(record):
    return {name.text for name in record.names}


def test_a_place_has_its_details(place):
    hotel = place["n20"]
    assert hotel.name == "Hôtel Brévane"
    assert {attribute: hotel.values(attribute) for attribute in hotel.facts} == {
        "category": ["hotel", "accommodation"],
        "address": ["12 Rue des Tilleuls"],
        "street": ["town:street-w40"],
        "phone": ["+33 1 99 00 12 34"],
        "hours": ["ask at the door"],
        "stars": [3],
        "wifi": ["yes"],
        "wheelchair": ["limited"],
    }


def test_old_and_short_names_are_kept_with_their_language(place):
    assert {"Le Relais", "La Poste Dorée"} <= names(place["n20"])
    assert ("Brévane", "partial", "fr") in place["n20"].names


def test_the_english_name_is_shown_and_needs_no_town_in_it(place):
    assert place["n21"].name == "Valdor Bell Museum"
    assert {"Musée des Cloches", "Bell Museum"} <= names(place["n21"])
    assert not {"Bells", "Valdor"} & names(place["n21"])


def test_a_name_in_another_script_is_shown_in_latin_letters(place):
    assert place["n29"].name == "Samovar"


def test_a_museum_takes_in_its_building_but_not_its_bus_stop(place):
    assert "w43" not in place
    assert place["n21"].values("wheelchair") == ["yes"]
    assert place["n22"].prior < place["n20"].prior < place["n21"].prior


def test_branches_of_a_chain_stay_apart(place):
    assert place["n26"].name == place["n27"].name == "Grain"


def test_vegan_food_is_also_vegetarian(place):
    assert place["n26"].values("cuisine") == ["coffee_shop", "vegan"]
    assert place["n26"].values("diet") == ["vegan", "vegetarian"]


def test_unnamed_toilets_are_kept_and_placed_by_the_nearest_street(place):
    assert (place["n23"].name, place["n23"].values("near_street")) == ("", ["town:street-w40"])


def test_what_is_private_or_closed_down_is_left_out(place):
    assert not {"n24", "n25"} & place.keys()


def test_an_embassy_names_its_country(place):
    assert place["n28"].values("represents") == ["world:country-PE"]


def test_a_streets_pieces_are_joined_and_a_far_namesake_is_not(town):
    streets = [record for record in town.records if record.kind == "street"]
    assert [(street.name, street.point.lat) for street in streets] == [
        ("Rue des Tilleuls", 45.0),
        ("Rue des Tilleuls", 45.05),
    ]


def test_an_area_cut_by_the_edge_of_the_extract_is_still_found(place):
    assert place["r60"].point == (45.004, 5.004)


def test_what_has_no_position_is_reported(town):
    (problem,) = town.problems
    assert "Parc Lointain (w45)" in problem


def test_the_date_is_that_of_the_newest_edit(town):
    assert town.source.date == "2024-05-06"


def test_the_binary_format_gives_the_same_records(town, tmp_path):
    with osmium.SimpleWriter(str(tmp_path / "town.osm.pbf")) as writer:
        for element in osmium.FileProcessor(TOWN):
            writer.add(element)
    assert read(tmp_path / "town.osm.pbf") == town


def test_nodes_may_come_after_their_ways(town, tmp_path):
    text = TOWN.read_text()
    bare = re.findall(r"<node [^>]*/>", text)
    reordered = re.sub(r"<node [^>]*/>", "", text).replace("</osm>", "".join(bare[::-1]) + "</osm>")
    (tmp_path / "town.OSM").write_text(reordered)
    assert read(tmp_path / "town.OSM") == town


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("town.osm", b"", "not a readable OpenStreetMap file"),
        ("town.osm", TOWN.read_bytes()[:900], "not a readable OpenStreetMap file"),
        ("town.osm", TOWN.read_bytes().replace(b"45.0001", b"north"), "not a readable"),
        ("town.osm", b'<osm version="0.6"/>', "no places or streets"),
        ("town.osm.pbf", b"<html>Not found</html>", "not a readable OpenStreetMap file"),
        ("town.pptx", b"", "not a kind of file that can be added"),
    ],
    ids=["empty", "cut short", "bad number", "no places", "a web page", "another format"],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(GuidepostError, match=f"{name} .*{cause}"):
        read(tmp_path / name)


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "europe.osm.pbf").open("wb") as file:
        file.truncate(5_001_000_000)
    with pytest.raises(GuidepostError, match="over the limit of 5,000 MB"):
        read(tmp_path / "europe.osm.pbf")


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ("building=cathedral amenity=place_of_worship", "cathedral church place_of_worship"),
        ("amenity=bank atm=yes", "bank atm"),
        ("railway=station station=subway", "metro_station station public_transport"),
        ("shop=kites building=yes", "shop"),
        ("shop=vacant building=yes", ""),
    ],
)
def test_categories_run_from_the_most_specific(tags, expected):
    assert categories_of(dict(tag.split("=") for tag in tags.split()), True) == expected.split()
