from firmware_app.knowledge.corrections import Correction
from firmware_app.settings.paths import KB_DIR
from firmware_app.upkeep.adding import add_sources
from firmware_app.upkeep.changes import undo
from firmware_app.upkeep.descriptions import describe
from firmware_app.upkeep.typed_corrections import amend

EXAMPLES = KB_DIR / "examples"
PLACES = EXAMPLES / "places.csv"
MUSEUM = "Brindlewick Toy Museum"


def test_a_notice_overrides_the_hours_and_then_ends(example_home, visit):
    amend(example_home, Correction("notice", MUSEUM, value="Closed for repairs", ends="2030-03-06"))
    during, after = (visit(f"Is the {MUSEUM} open?", f"2030-03-0{day}T12:00") for day in (6, 7))
    assert during.answer.startswith("No") and "repairs" in during.detail
    assert after.answer.startswith("Yes") and "repairs" not in after.detail


def test_corrections_outlast_an_import_that_moves_the_place(example_home, visit, tmp_path):
    amend(example_home, Correction("fix", MUSEUM, "phone", "+358 9 555 0777"))
    amend(example_home, Correction("alias", MUSEUM, value="Zorblat House"))
    amend(example_home, Correction("hide", "Café Marrowby"))
    (moved := tmp_path / "places.csv").write_text(PLACES.read_text().replace(",24.9", "1,24.9"))
    add_sources(example_home, [moved])
    assert "0777" in visit("What is the phone number of Zorblat House?").answer
    assert visit("Where is the nearest cafe?").kind == "unknown"


def test_a_fact_of_the_world_is_corrected_in_rankings_too_and_undone(example_home, visit):
    amend(example_home, Correction("fix", "Malta", "population", "9000000000"))
    assert visit("Which country has the most people?").answer == "Malta"
    undo(example_home)
    assert visit("Which country has the most people?").answer != "Malta"


def test_a_position_typed_longitude_first_is_put_right(example_home):
    amend(example_home, Correction("fix", MUSEUM, "position", "24.95, 60.17"))
    assert describe(example_home, MUSEUM)[0]["position"] == (60.17, 24.95)


def test_a_hidden_place_is_not_answered_about_from_its_leaflet(example_home, visit, tmp_path):
    (file := tmp_path / "toys.md").write_text(
        f"# {MUSEUM}\n\nThe museum was founded by Ann Thorne."
    )
    add_sources(example_home, [file])
    assert "Thorne" in visit("Who founded the toy museum?").answer
    amend(example_home, Correction("hide", MUSEUM))
    assert visit("Who founded the toy museum?").kind == "unknown"
