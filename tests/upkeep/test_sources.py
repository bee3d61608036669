import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from firmware_app.upkeep.adding import add_sources
from firmware_app.upkeep.catalogue import read_catalogue
from firmware_app.upkeep.sources import open_knowledge, rebuild_site

MUSEUM = "Brindlewick Toy Museum"


def test_a_new_home_starts_with_the_world_and_helsinki(sources, new_home):
    assert sources(new_home) == ["world", "helsinki"]


def test_a_removed_default_stays_removed(sources, small_town):
    rebuild_site(small_town)
    assert sources(small_town) == ["world", "town"]


def test_a_damaged_database_is_rebuilt_without_the_original_file(hotel, small_town, newer):
    add_sources(small_town, [newer], name="town")
    newer.unlink()
    small_town.site_database.write_bytes(b"rubbish")
    rebuild_site(small_town)
    assert hotel(small_town, "stars") == [(4, "town")]


def test_a_home_of_the_first_version_still_opens(new_home):
    shutil.copytree(Path(__file__).parent / "home-v1", new_home.home)
    knowledge = open_knowledge(new_home)
    (name,) = knowledge.named(["clockwork house"])
    assert name.entity.name == MUSEUM


def test_a_home_of_an_older_version_is_made_anew_from_its_files(new_home):
    shutil.copytree(Path(__file__).with_name("home-v1"), new_home.home)
    with closing(sqlite3.connect(new_home.site_database)) as older:
        older.execute("PRAGMA user_version = 1")
    sources = {
        name for (name,) in open_knowledge(new_home).databases[0].rows("SELECT name FROM sources")
    }
    assert sources >= {each.name for each in read_catalogue(new_home).sources}
