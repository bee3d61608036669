import pytest

from firmware_app.importers.naming import add_spoken_names
from firmware_app.knowledge.records import Record


@pytest.mark.parametrize(
    ("kind", "name", "spoken"),
    [
        ("venue", "Hotel Brevane & Spa", {"Brevane & Spa", "Hotel Brevane", "Brevane"}),
        ("venue", "Museum of Modern Art Orla", {"Modern Art Orla", "Orla"}),
        ("venue", "Valdor City Museum", set()),
        ("venue", "Bar 5", set()),
        ("peak", "Mount Orla", {"Orla", "Mt Orla"}),
        ("river", "Orla River", {"Orla", "River Orla"}),
        ("city", "St. Orens", {"Saint Orens"}),
    ],
)
def test_names_are_shortened_and_varied_as_people_say_them(kind, name, spoken):
    record = Record("town:1", kind, name)
    add_spoken_names(record, "Valdor")
    assert {each.text for each in record.names} == spoken
