import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from typer.testing import CliRunner

from firmware_app.cli import kb
from firmware_app.messages import GuidepostError
from firmware_app.upkeep.adding import add_sources
from firmware_app.upkeep.changes import remove_source
from firmware_app.upkeep.source_list import list_sources
from firmware_app.upkeep.sources import open_knowledge, rebuild_site

TOWN = Path(__file__).parent.parent / "importers" / "town.osm"


@pytest.fixture
def home(new_home):
    """With the small town in place of the default one."""
    remove_source(new_home, "helsinki")
    add_sources(new_home, [TOWN])
    return new_home


@pytest.fixture
def newer(tmp_path):
    text = TOWN.read_text().replace("2024-05-06", "2026-01-01").replace('v="3S"', 'v="4"')
    (tmp_path / "newer.osm").write_text(text.replace('k="internet_access"', 'k="note"'))
    return tmp_path / "newer.osm"


def sources(paths):
    return [each.source for each in list_sources(paths)]


def hotel(paths, attribute):
    knowledge = open_knowledge(paths)
    (name,) = knowledge.named(["hotel brevane"])
    return [fact[:2] for fact in knowledge.facts(name.entity.id, attribute)]


def test_a_new_home_starts_with_the_world_and_helsinki(new_home):
    assert sources(new_home) == ["world", "helsinki"]


def test_a_removed_default_stays_removed(home):
    rebuild_site(home)
    assert sources(home) == ["world", "town"]


def test_the_same_name_replaces_a_source(home, newer):
    add_sources(home, [newer], name="Town")
    assert hotel(home, "stars") == [(4, "Town")]
    assert sources(home) == ["world", "Town"]


def test_a_place_in_two_sources_is_one_and_the_newer_wins(home, newer):
    add_sources(home, [newer])
    assert hotel(home, "stars") == [(4, "newer")]
    assert hotel(home, "wifi") == [("yes", "town")]


def test_a_damaged_database_is_rebuilt_without_the_original_file(home, newer):
    add_sources(home, [newer], name="town")
    newer.unlink()
    home.site_database.write_bytes(b"rubbish")
    rebuild_site(home)
    assert hotel(home, "stars") == [(4, "town")]


def test_a_source_whose_kept_file_is_lost_can_still_be_removed(home):
    shutil.rmtree(home.home / "sources")
    with pytest.raises(GuidepostError, match="kb remove town"):
        rebuild_site(home)
    remove_source(home, "town")
    assert sources(home) == ["world"]


def test_one_bad_file_adds_none(home, newer, tmp_path):
    (tmp_path / "bad.osm").write_text("<osm")
    with pytest.raises(GuidepostError, match=r"bad\.osm"):
        add_sources(home, [newer, tmp_path / "bad.osm"])
    assert sources(home) == ["world", "town"]


def test_two_updates_at_once_both_arrive(home):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: add_sources(home, [TOWN], name=name), ["one", "two"]))
    assert sources(home) == ["world", "one", "town", "two"]


@pytest.mark.parametrize("name", ["world", "", "../up", "a:b", "x" * 61])
def test_an_unusable_name_is_refused(new_home, name):
    with pytest.raises(GuidepostError, match="--name"):
        add_sources(new_home, [TOWN], name=name)


@pytest.mark.parametrize(("name", "cause"), [("world", "built in"), ("oslo", "world, helsinki")])
def test_only_a_source_of_the_site_can_be_removed(new_home, name, cause):
    with pytest.raises(GuidepostError, match=cause):
        remove_source(new_home, name)


def test_a_newer_catalogue_is_refused(home):
    (home.home / "sources.json").write_text('{"version": 2}')
    with pytest.raises(GuidepostError, match="newer Guidepost"):
        rebuild_site(home)


def test_a_dry_run_reports_and_changes_nothing(new_home, monkeypatch):
    monkeypatch.setenv("GUIDEPOST_HOME", str(new_home.home))
    result = CliRunner().invoke(kb.app, ["add", str(TOWN), "--dry-run", "--json"])
    report = json.loads(result.stdout)
    assert list(report)[:4] == ["source", "read", "kept", "problems"]
    assert (report["source"], report["read"], report["kept"]) == ("town", 16, 11)
    assert not new_home.home.exists()
