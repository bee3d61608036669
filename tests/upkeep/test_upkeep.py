import os
import resource
import shutil
import zipfile
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from itertools import count, product
from pathlib import Path

import pytest

from firmware_app.guide.log import unanswered
from firmware_app.importers.sheets.corrections import as_csv
from firmware_app.kiosk.answerer import Answerer
from firmware_app.knowledge.corrections import Correction
from firmware_app.messages import GuidepostError
from firmware_app.settings.config import Settings, load_settings, save_setting
from firmware_app.settings.paths import KB_DIR
from firmware_app.upkeep.adding import add_sources
from firmware_app.upkeep.backups import back_up, restore
from firmware_app.upkeep.changes import remove_source, undo
from firmware_app.upkeep.source_list import far_away_warnings, list_sources
from firmware_app.upkeep.sources import open_knowledge
from firmware_app.upkeep.typed_corrections import amend, corrections

EXAMPLES = KB_DIR / "examples"
PLACES = EXAMPLES / "places.csv"
MUSEUM = "Brindlewick Toy Museum"


@pytest.fixture(scope="module")
def town(paths, tmp_path_factory):
    made = replace(paths, home=tmp_path_factory.mktemp("town"))
    remove_source(made, "helsinki")
    add_sources(made, [PLACES, EXAMPLES / "events.csv", EXAMPLES / "answers.csv"])
    return made


@pytest.fixture
def home(town, new_home):
    shutil.copytree(town.home, new_home.home)
    return new_home


@pytest.fixture
def ask(home):
    """A kiosk that stays running, with a new visitor for each question."""
    answerer = Answerer(home, Settings(), open_knowledge(home))

    def as_new_visitor(question, at="2030-03-05T12:00"):
        answerer.conversation.reset()
        return answerer.ask(question, datetime.fromisoformat(at))

    return as_new_visitor


def has_viewpoints(paths):
    return len(open_knowledge(paths).having("category", "viewpoint"))


def test_a_column_is_asked_for_by_its_header_and_no_other(ask):
    assert ask("Can I bring my dog to Café Marrowby?").answer == "Yes"
    assert ask("Are children allowed at Café Marrowby?").kind == "unknown"


def test_an_answer_about_one_place_never_serves_for_another(ask):
    assert "without flash" in ask(f"Can I take pictures in the {MUSEUM}?").answer
    assert ask("Can I take photos inside Quillfeather Books?").kind == "unknown"
    assert "tourist office desk" in ask("How do I get a city card?").answer


def test_a_notice_overrides_the_hours_and_then_ends(home, ask):
    amend(home, Correction("notice", MUSEUM, value="Closed for repairs", ends="2030-03-06"))
    during, after = (ask(f"Is the {MUSEUM} open?", f"2030-03-0{day}T12:00") for day in (6, 7))
    assert during.answer.startswith("No") and "repairs" in during.detail
    assert after.answer.startswith("Yes") and "repairs" not in after.detail


def test_corrections_outlast_an_import_that_moves_the_place(home, ask, tmp_path):
    amend(home, Correction("fix", MUSEUM, "phone", "+358 9 555 0777"))
    amend(home, Correction("alias", MUSEUM, value="Zorblat House"))
    amend(home, Correction("hide", "Café Marrowby"))
    (moved := tmp_path / "places.csv").write_text(PLACES.read_text().replace(",24.9", "1,24.9"))
    add_sources(home, [moved])
    assert "0777" in ask("What is the phone number of Zorblat House?").answer
    assert ask("Where is the nearest cafe?").kind == "unknown"


def test_a_fact_of_the_world_is_corrected_in_rankings_too_and_undone(home, ask):
    amend(home, Correction("fix", "Malta", "population", "9000000000"))
    assert ask("Which country has the most people?").answer == "Malta"
    undo(home)
    assert ask("Which country has the most people?").answer != "Malta"


def test_a_correction_that_cannot_be_applied_changes_nothing(home):
    with pytest.raises(GuidepostError, match="yes, no or limited"):
        amend(home, Correction("fix", MUSEUM, "wheelchair", "maybe"))
    assert corrections(home) == ()


def test_text_stays_text_in_the_sheet_of_corrections(home):
    hostile = "=1+1'); DROP TABLE facts; --"
    amend(home, Correction("fix", MUSEUM, "description", hostile))
    assert corrections(home)[0].value == hostile
    assert b",'=1+1" in as_csv(corrections(home))


def test_closed_places_and_expired_sources_are_not_offered(home, ask, tmp_path):
    (file := tmp_path / "pubs.csv").write_text(
        "Name,Statut,Lat,Lon\nThe Zog,Fermé,60.1675,24.948\nThe Wib,Ouvert,60.168,24.948\n"
    )
    add_sources(home, [file], options={"expires": "2030-03-05"})
    assert ask("Where is the nearest pub?").about == ("The Wib",)
    assert ask("Where is the nearest pub?", "2030-03-06T12:00").kind == "unknown"
    warnings = {each.source: each.warnings for each in list_sources(home, date(2031, 1, 1))}
    assert "expired" in warnings["pubs"][0] and "events are past" in warnings["events"][0]


def test_a_mapping_is_remembered(home, tmp_path):
    (file := tmp_path / "odd.csv").write_text("Thing,Size\nFoo,big\n")
    add_sources(home, [file], options={"columns": {"Thing": "name"}})
    assert add_sources(home, [file], dry_run=True)[0].columns["Thing"] == "name"


def test_a_radius_keeps_only_the_kiosks_area(new_home):
    extract = new_home.downloads / "helsinki" / "Helsinki.osm.pbf"
    (report,) = add_sources(new_home, [extract], options={"radius_km": 0.15})
    assert 20 < report.kept < 500


def test_a_kiosk_far_from_its_data_is_warned(home):
    assert far_away_warnings(home) == []
    save_setting(home, "site.location", "43.7396,7.4250")
    assert "site.location 60.1" in far_away_warnings(home)[0]


def test_the_log_groups_unanswered_questions_and_masks_numbers(home, ask):
    for question in ["who won the match", "Who won the match?", "my pin is 4711 1234", "hello"]:
        ask(question)
    logged = unanswered(home, frozenset())
    assert [(each.count, each.question) for each in logged] == [
        (2, "Who won the match?"),
        (1, "my pin is #"),
    ]


def test_an_update_killed_at_any_step_leaves_the_old_data_or_the_new(home):
    for step in count():
        if not (child := os.fork()):
            steps = count()
            os.fsync = lambda _, steps=steps, step=step: next(steps) == step and os._exit(9)
            with suppress(BaseException):
                add_sources(home, [EXAMPLES / "viewpoints.geojson"])
            os._exit(0)
        finished = not os.waitpid(child, 0)[1]
        assert has_viewpoints(home) in (0, 2) and open_knowledge(home).named(["cafe marrowby"])
        listed = "viewpoints" in [each.source for each in list_sources(home)]
        assert has_viewpoints(home) == 2 * listed
        if finished:
            break
        if listed:
            undo(home)
    assert step > 5 and listed


def test_a_full_disk_leaves_the_old_data(home):
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, usual[1]))
    try:
        with pytest.raises(GuidepostError, match="Cannot write"):
            add_sources(home, [EXAMPLES / "viewpoints.geojson"])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert len(list_sources(home)) == 4 and not has_viewpoints(home)


def test_a_backup_restores_all_and_nothing_else_in_it(home, tmp_path):
    amend(home, Correction("hide", "Tarnhollow Sauna"))
    save_setting(home, "site.description", "By the harbour")
    back_up(home, archive := tmp_path / "kiosk.zip")
    with zipfile.ZipFile(archive, "a") as packed:
        packed.writestr("../stray", "x")
    restore(other := replace(home, home=tmp_path / "other"), archive)
    assert list_sources(other) == list_sources(home)
    assert load_settings(other) == load_settings(home)
    assert not (tmp_path / "stray").exists()


def test_a_home_of_the_first_version_still_opens(new_home):
    shutil.copytree(Path(__file__).parent / "home-v1", new_home.home)
    knowledge = open_knowledge(new_home)
    (name,) = knowledge.named(["clockwork house"])
    assert name.entity.name == MUSEUM


def test_fifty_names_added_to_a_running_kiosk_are_heard_and_answered(home, ask, say, tmp_path):
    starts = ["Vel", "Dorn", "Quil", "Bram", "Tosk", "Marl", "Fend", "Grel", "Ozz", "Yarn"]
    names = [a + b for a, b in product(starts, ["avik", "omere", "ibrook", "undra", "ethorpe"])]
    assert ask(say(f"Where is the {names[0]} Museum?")).kind != "answer"
    rows = (f"{name} Museum,{60.16 + n / 5000},24.94" for n, name in enumerate(names))
    (file := tmp_path / "new.csv").write_text("\n".join(["Name,Lat,Lon", *rows]))
    add_sources(home, [file])
    asked = names[::6]
    replies = [ask(say(f"Where is the {name} Museum?")) for name in asked]
    right = [r.about == (f"{name} Museum",) for name, r in zip(asked, replies, strict=True)]
    assert sum(right) >= len(asked) - 2
