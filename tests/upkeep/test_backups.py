import shutil
import zipfile
from dataclasses import replace
from datetime import date

import pytest

from firmware_app.guide.log import log_file, unanswered
from firmware_app.knowledge.corrections import Correction
from firmware_app.messages import GuidepostError
from firmware_app.settings.config import Settings, load_settings, save_setting
from firmware_app.settings.paths import KB_DIR
from firmware_app.upkeep.adding import add_sources
from firmware_app.upkeep.backups import back_up, restore
from firmware_app.upkeep.source_list import list_sources
from firmware_app.upkeep.typed_corrections import amend

EXAMPLES = KB_DIR / "examples"


def test_a_backup_restores_all_and_nothing_else_in_it(example_home, tmp_path):
    amend(example_home, Correction("hide", "Tarnhollow Sauna"))
    save_setting(example_home, "site.description", "By the harbour")
    back_up(example_home, archive := tmp_path / "kiosk.zip")
    with zipfile.ZipFile(archive, "a") as packed:
        packed.writestr("../stray", "x")
    restore(other := replace(example_home, home=tmp_path / "other"), archive)
    assert list_sources(other) == list_sources(example_home)
    assert load_settings(other) == load_settings(example_home)
    assert not (tmp_path / "stray").exists()


@pytest.fixture
def archive(example_home, tmp_path):
    back_up(example_home, tmp_path / "kiosk.zip")
    return tmp_path / "kiosk.zip"


def test_a_backup_is_for_its_owner_alone_and_replaces_an_earlier_one(example_home, archive):
    back_up(example_home, archive)
    assert archive.stat().st_mode & 0o077 == 0


def test_a_backup_never_overwrites_another_kind_of_file(example_home, tmp_path):
    (file := tmp_path / "places.csv").write_text("Name\nFoo")
    with pytest.raises(GuidepostError, match="is no backup"):
        back_up(example_home, file)
    assert file.read_text() == "Name\nFoo"


def test_a_home_that_was_lost_does_not_overwrite_its_backup(example_home, archive):
    shutil.rmtree(example_home.home)
    with pytest.raises(GuidepostError, match="guidepost restore"):
        back_up(example_home, archive)
    assert "places" in restore(example_home, archive).sources


def test_each_restore_keeps_the_settings_that_it_replaced(example_home, archive):
    kept = []
    for spot in ("By the harbour", "By the mill"):
        save_setting(example_home, "site.description", spot)
        kept += restore(example_home, archive).set_aside
    assert "harbour" in kept[0].read_text() and "mill" in kept[1].read_text()


def test_a_restore_keeps_the_settings_and_the_questions_that_came_after(example_home, archive):
    save_setting(example_home, "site.description", "By the harbour")
    log_file(example_home).write_text(f'["{date.today()}", "who won"]\n')
    (earlier,) = restore(example_home, archive).set_aside
    assert "By the harbour" in earlier.read_text()
    assert load_settings(example_home) == Settings()
    back_up(example_home, archive)
    restore(example_home, archive)
    assert [each.count for each in unanswered(example_home, frozenset())] == [1]


def test_a_restore_over_a_damaged_catalogue_keeps_the_newer_files(example_home, archive):
    add_sources(example_home, [EXAMPLES / "viewpoints.geojson"])
    (example_home.home / "sources.json").write_text("{")
    (folder,) = restore(example_home, archive).set_aside
    assert list(folder.glob("sources/viewpoints.*"))
    assert len(list_sources(example_home)) == 4


def test_a_backup_that_is_cut_short_changes_nothing(small_town, tmp_path):
    back_up(small_town, archive := tmp_path / "cut.zip")
    archive.write_bytes(archive.read_bytes()[:-200])
    before = list_sources(small_town)
    with pytest.raises(GuidepostError, match="not a whole Guidepost backup"):
        restore(small_town, archive)
    assert list_sources(small_town) == before
