import json
from itertools import product
from pathlib import Path

import pytest
from typer.testing import CliRunner

from firmware_app.cli import kb
from firmware_app.messages import GuidepostError
from firmware_app.settings.paths import KB_DIR
from firmware_app.upkeep.adding import add_sources
from firmware_app.upkeep.changes import undo
from firmware_app.upkeep.descriptions import describe
from firmware_app.upkeep.source_list import list_sources
from firmware_app.upkeep.sources import open_knowledge

EXAMPLES = KB_DIR / "examples"
MUSEUM = "Brindlewick Toy Museum"
TOWN = Path(__file__).parents[1] / "importers" / "osm" / "town.osm"


def test_a_column_is_asked_for_by_its_header_and_no_other(visit):
    assert visit("Can I bring my dog to Café Marrowby?").answer == "Yes"
    assert visit("Are children allowed at Café Marrowby?").kind == "unknown"


def test_an_answer_about_one_place_never_serves_for_another(visit):
    assert "without flash" in visit(f"Can I take pictures in the {MUSEUM}?").answer
    assert visit("Can I take photos inside Quillfeather Books?").kind == "unknown"
    assert "tourist office desk" in visit("How do I get a city card?").answer


def test_a_mapping_is_remembered(example_home, tmp_path):
    (file := tmp_path / "odd.csv").write_text("Thing,Size\nFoo,big\n")
    add_sources(example_home, [file], options={"columns": {"Thing": "name"}})
    assert add_sources(example_home, [file], dry_run=True)[0].columns["Thing"] == "name"


def test_the_same_name_replaces_a_source(hotel, sources, small_town, newer):
    add_sources(small_town, [newer], name="Town")
    assert hotel(small_town, "stars") == [(4, "Town")]
    assert sources(small_town) == ["world", "Town"]


def test_a_place_in_two_sources_is_one_and_the_newer_wins(hotel, small_town, newer):
    add_sources(small_town, [newer])
    assert hotel(small_town, "stars") == [(4, "newer")]
    assert hotel(small_town, "wifi") == [("yes", "town")]


def test_one_bad_file_adds_none(sources, small_town, newer, tmp_path):
    (tmp_path / "bad.osm").write_text("<osm")
    with pytest.raises(GuidepostError, match=r"bad\.osm"):
        add_sources(small_town, [newer, tmp_path / "bad.osm"])
    assert sources(small_town) == ["world", "town"]


@pytest.mark.parametrize("name", ["world", "", "../up", "a:b", "x" * 61])
def test_an_unusable_name_is_refused(new_home, name):
    with pytest.raises(GuidepostError, match="--name"):
        add_sources(new_home, [TOWN], name=name)


def test_a_dry_run_reports_and_changes_nothing(new_home, monkeypatch):
    monkeypatch.setenv("GUIDEPOST_HOME", str(new_home.home))
    result = CliRunner().invoke(kb.app, ["add", str(TOWN), "--dry-run", "--json"])
    report = json.loads(result.stdout)
    assert list(report)[:4] == ["source", "read", "kept", "problems"]
    assert (report["source"], report["read"], report["kept"]) == ("town", 16, 11)
    assert not new_home.home.exists()


def test_a_leaflet_is_tied_to_its_place_and_can_be_replaced_and_taken_back(
    sentences, new_home, tmp_path
):
    file = tmp_path / "art.md"
    for text in ("It has two floors.", "It has three floors."):
        file.write_text(f"# A guide to the Ateneum\n\n{text}\n\nCoats stay downstairs.")
        (report,) = add_sources(new_home, [file])
        assert (report.read, report.kept) == (2, 2)
    assert {each.source: each.entries for each in list_sources(new_home)}["art"] == 2
    documents = [each for thing in describe(new_home, "Ateneum") for each in thing["documents"]]
    assert documents == [{"title": "A guide to the Ateneum", "source": "art"}]
    assert "three floors" in sentences(new_home, "art")
    undo(new_home)
    assert "two floors" in sentences(new_home, "art")


def test_a_leaflet_on_the_town_is_not_about_the_station_of_that_name(new_home, tmp_path):
    (file := tmp_path / "town.md").write_text("# Welcome to Helsinki\n\nIt lies by the sea.")
    add_sources(new_home, [file])
    knowledge = open_knowledge(new_home)
    subjects = [knowledge.entity(each.value) for each in knowledge.facts("town:article", "about")]
    assert [(each.kind, each.name) for each in subjects] == [("city", "Helsinki")]


def test_fifty_names_added_to_a_running_kiosk_are_heard_and_answered(
    example_home, visit, say, tmp_path
):
    starts = ["Vel", "Dorn", "Quil", "Bram", "Tosk", "Marl", "Fend", "Grel", "Ozz", "Yarn"]
    names = [a + b for a, b in product(starts, ["avik", "omere", "ibrook", "undra", "ethorpe"])]
    assert visit(say(f"Where is the {names[0]} Museum?")).kind != "answer"
    rows = (f"{name} Museum,{60.16 + n / 5000},24.94" for n, name in enumerate(names))
    (file := tmp_path / "new.csv").write_text("\n".join(["Name,Lat,Lon", *rows]))
    add_sources(example_home, [file])
    asked = names[::6]
    replies = [visit(say(f"Where is the {name} Museum?")) for name in asked]
    right = [r.about == (f"{name} Museum",) for name, r in zip(asked, replies, strict=True)]
    assert sum(right) >= len(asked) - 2


def test_a_leaflet_named_like_the_map_does_not_replace_it(sources, small_town, tmp_path):
    (file := tmp_path / "town.md").write_text("It lies by the sea.")
    add_sources(small_town, [file])
    add_sources(small_town, [file])
    assert sources(small_town) == ["world", "town", "town.md"]


def test_two_files_of_one_stem_are_each_replaced_by_their_own_next_version(
    sources, small_town, tmp_path
):
    (sheet := tmp_path / "shops.csv").write_text("Name\nFoo")
    (listed := tmp_path / "shops.json").write_text('[{"name": "Bar"}]')
    add_sources(small_town, [sheet])
    add_sources(small_town, [sheet, listed])
    (report,) = add_sources(small_town, [listed])
    assert sources(small_town) == ["world", "shops", "shops.json", "town"]
    assert "replaces the earlier shops.json" in report.notes[0]


def test_an_answer_about_a_place_that_no_source_lists_is_pointed_out(example_home, tmp_path):
    (file := tmp_path / "faq.csv").write_text(
        "Question,Answer,Place\nAny lockers?,Yes,Cafe Marowby"
    )
    assert "Cafe Marowby" in add_sources(example_home, [file])[0].notes[0]
