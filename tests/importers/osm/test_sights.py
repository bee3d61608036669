import pytest

from firmware_app.importers.osm.sights import add_english_name, sharpened
from firmware_app.knowledge.records import Record


@pytest.mark.parametrize(
    ("name", "english"), [("Alte Brücke", "old bridge"), ("Hauptbahnhof", "main station")]
)
def test_a_sight_named_in_everyday_words_gains_an_english_name(name, english):
    add_english_name(sight := Record("a:1", "venue", name).add("category", "sight"))
    assert sight.names[0].text == english


def test_a_name_sharpens_only_a_category_that_is_too_general():
    assert sharpened(["church"], "Cathédrale Saint-Foo")[0] == "cathedral"
    assert sharpened(["restaurant"], "Cathédrale Saint-Foo") == ["restaurant"]
    assert sharpened(["attraction"], "Jardin du Château")[0] == "garden"
