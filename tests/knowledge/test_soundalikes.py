import pytest

from firmware_app.knowledge.building import build
from firmware_app.knowledge.database import Database
from firmware_app.knowledge.records import Dataset, Prose, Record, Source
from firmware_app.knowledge.soundalikes import soundalikes


def database_of(folder, *passages):
    record = Record("a:article", "article", "", passages=list(passages))
    build(folder / "a.sqlite", [Dataset(Source("a", "a", "2027"), [record])])
    return Database(folder / "a.sqlite")


@pytest.fixture
def site(tmp_path):
    return database_of(
        tmp_path,
        Prose("Here is Ren Holt, whose North Tower is on the market square.", spoken=True),
        Prose("Walk on to Łazienki Park."),
    )


def test_a_misheard_name_is_found_by_its_spelling(site):
    assert soundalikes(site, ["who", "built", "Wrenholt"]) == [("Wrenholt", "Ren Holt")]


def test_a_written_name_is_found_by_its_sound(site):
    assert soundalikes(site, ["Wazienki"]) == [("Wazienki", "Łazienki")]


@pytest.mark.parametrize("said", ["South Tower", "target", "Fenwick", "North Tower"])
def test_other_words_find_nothing(site, said):
    assert soundalikes(site, said.split()) == []


def test_a_site_without_documents_has_nothing_to_find(tmp_path):
    assert soundalikes(database_of(tmp_path), ["Wrenholt"]) == []
