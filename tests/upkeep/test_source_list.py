import shutil
from datetime import date

from firmware_app.settings.config import save_setting
from firmware_app.upkeep.adding import add_sources
from firmware_app.upkeep.descriptions import describe
from firmware_app.upkeep.source_list import far_away_warning, list_sources


def test_closed_places_and_expired_sources_are_not_offered(example_home, visit, tmp_path):
    (file := tmp_path / "pubs.csv").write_text(
        "Name,Statut,Lat,Lon\nThe Zog,Fermé,60.1675,24.948\nThe Wib,Ouvert,60.168,24.948\n"
    )
    add_sources(example_home, [file], options={"expires": "2030-03-05"})
    assert visit("Where is the nearest pub?").about == ("The Wib",)
    assert visit("Where is the nearest pub?", "2030-03-06T12:00").kind == "unknown"
    warnings = {each.source: each.warnings for each in list_sources(example_home, date(2031, 1, 1))}
    assert "expired" in warnings["pubs"][0] and "events are past" in warnings["events"][0]


def test_a_kiosk_far_from_its_data_is_warned(example_home):
    assert not far_away_warning(example_home)
    save_setting(example_home, "site.location", "43.7396,7.4250")
    assert "site.location 60.1" in far_away_warning(example_home)


def test_a_lost_copy_is_warned_of(small_town):
    shutil.rmtree(small_town.home / "sources")
    assert "copy of its file is lost" in list_sources(small_town)[1].warnings[-1]


def test_a_sheet_added_before_the_kiosk_was_placed_is_read_again_there(small_town, tmp_path):
    (file := tmp_path / "muscat.csv").write_text("Name,Lat,Lon\nFoo Fort,23.6,58.4")
    add_sources(small_town, [file])  # the other way round, it lies near the default town
    save_setting(small_town, "site.location", "23.61,58.41")
    assert describe(small_town, "Foo Fort")[0]["position"] == (23.6, 58.4)
