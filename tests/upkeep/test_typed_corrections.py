import pytest

from firmware_app.importers.sheets.corrections import as_csv
from firmware_app.knowledge.corrections import Correction
from firmware_app.messages import GuidepostError
from firmware_app.settings.paths import KB_DIR
from firmware_app.upkeep.adding import add_sources
from firmware_app.upkeep.typed_corrections import amend, corrections, export

EXAMPLES = KB_DIR / "examples"
MUSEUM = "Brindlewick Toy Museum"


def test_a_correction_that_cannot_be_applied_changes_nothing(example_home):
    with pytest.raises(GuidepostError, match="yes, no or limited"):
        amend(example_home, Correction("fix", MUSEUM, "wheelchair", "maybe"))
    assert corrections(example_home) == ()


def test_text_stays_text_in_the_sheet_of_corrections(example_home):
    hostile = "=1+1'); DROP TABLE facts; --"
    amend(example_home, Correction("fix", MUSEUM, "description", hostile))
    assert corrections(example_home)[0].value == hostile
    assert b",'=1+1" in as_csv(corrections(example_home))


def values(paths):
    return [each.value for each in corrections(paths)]


def test_a_sheet_takes_away_what_was_exported_but_not_what_was_typed_since(example_home, tmp_path):
    amend(example_home, Correction("alias", MUSEUM, value="Exported"))
    export(example_home, file := tmp_path / "corrections.csv")
    amend(example_home, Correction("alias", MUSEUM, value="Typed"))
    file.write_bytes(file.read_bytes().replace(b"Exported", b"Edited"))
    for _ in range(2):
        add_sources(example_home, [file])
        assert values(example_home) == ["Edited", "Typed"]


def test_a_sheet_wins_over_a_typed_fix_of_the_same_fact(example_home):
    amend(example_home, Correction("fix", "Café Marrowby", "phone", "09 555 0000"))
    add_sources(example_home, [EXAMPLES / "corrections.csv"])
    assert "09 555 0000" not in values(example_home)


def test_places_cannot_take_the_name_of_the_corrections(example_home):
    with pytest.raises(GuidepostError, match="is for corrections"):
        add_sources(example_home, [EXAMPLES / "places.csv"], name="Corrections")


def test_a_notice_posted_again_has_its_new_last_day(example_home):
    for day in ("2030-03-20", "2030-03-06"):
        amend(example_home, Correction("notice", MUSEUM, value="Closed for repairs", ends=day))
    assert [each.ends for each in corrections(example_home)] == ["2030-03-06"]


def test_an_export_keeps_edits_that_were_not_yet_added(example_home, tmp_path):
    amend(example_home, Correction("alias", MUSEUM, value="Exported"))
    export(example_home, file := tmp_path / "mine.csv")
    file.write_bytes(file.read_bytes().replace(b"Exported", b"Edited"))
    export(example_home, file)
    assert b"Edited" in (tmp_path / "mine.before-export-1.csv").read_bytes()


def test_an_export_overwrites_only_an_earlier_export(example_home, tmp_path):
    for _ in range(2):
        export(example_home, tmp_path / "mine.csv")
    (places := tmp_path / "places.csv").write_text("Name\nFoo")
    with pytest.raises(GuidepostError, match="something else"):
        export(example_home, places)
    assert places.read_text() == "Name\nFoo"
