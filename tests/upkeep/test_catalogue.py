import pytest

from firmware_app.messages import GuidepostError
from firmware_app.settings.paths import KB_DIR
from firmware_app.upkeep.adding import add_sources
from firmware_app.upkeep.catalogue import catalogue_file, sources_folder
from firmware_app.upkeep.changes import remove_source, undo
from firmware_app.upkeep.sources import rebuild_site

EXAMPLES = KB_DIR / "examples"


def test_a_newer_catalogue_is_refused(small_town):
    (small_town.home / "sources.json").write_text('{"version": 99}')
    with pytest.raises(GuidepostError, match="newer Guidepost"):
        rebuild_site(small_town)


def test_a_lost_catalogue_does_not_cost_the_copies_of_the_files(small_town):
    catalogue_file(small_town).unlink()
    with pytest.raises(GuidepostError, match=r"is missing\. Restore a backup"):
        add_sources(small_town, [EXAMPLES / "places.csv"])
    assert [file.suffix for file in sources_folder(small_town).iterdir()] == [".osm"]


def test_a_copy_is_kept_for_as_long_as_an_undo_needs_it(small_town):
    add_sources(small_town, [EXAMPLES / "answers.csv"])
    remove_source(small_town, "answers")
    assert list(sources_folder(small_town).glob("answers.*"))
    undo(small_town)
    undo(small_town)
    assert not list(sources_folder(small_town).glob("answers.*"))
