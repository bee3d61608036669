import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import soundfile

from firmware_app.messages import SAMPLE_RATE, GuidepostError
from firmware_app.upkeep.adding import add_sources
from firmware_app.upkeep.backups import back_up, restore
from firmware_app.upkeep.catalogue import read_catalogue
from firmware_app.upkeep.changes import remove_source, undo
from firmware_app.upkeep.descriptions import describe
from firmware_app.upkeep.source_list import list_sources
from firmware_app.upkeep.sources import open_knowledge, rebuild_site
from firmware_app.upkeep.transcribing import Transcriber

SCRIPT = (
    "Welcome to the old harbour, where the fishing boats used to land their catch every morning.",
    "The lighthouse was built by a sea captain, who lived in it for the rest of his life.",
    "When you are ready, follow the railings down to the water and turn towards the bridge.",
)


def sentences(home, source):
    query = (
        "SELECT text FROM sentences JOIN paragraphs p ON p.number = paragraph"
        " JOIN entities e ON e.number = p.entity WHERE e.id = ?"
    )
    rows = open_knowledge(home).databases[0].rows(query, (f"{source}:article",))
    return " ".join(text for (text,) in rows)


def test_a_recording_is_transcribed_whole_and_only_once(new_home, tmp_path, say, monkeypatch):
    pause = np.zeros(SAMPLE_RATE // 2)
    samples = np.concatenate([part for each in SCRIPT * 2 for part in (say(each), pause)])
    soundfile.write(file := tmp_path / "walk.flac", samples, SAMPLE_RATE)
    add_sources(new_home, [file])
    heard = sentences(new_home, "walk")
    assert [heard.count(each) for each in ("fishing boats", "sea captain", "bridge")] == [2, 2, 2]
    file.unlink()
    monkeypatch.delattr(Transcriber, "transcript_of")
    remove_source(new_home, "walk")
    undo(new_home)
    rebuild_site(new_home)
    back_up(new_home, tmp_path / "all.zip")
    restore(other := replace(new_home, home=tmp_path / "other"), tmp_path / "all.zip")
    assert sentences(new_home, "walk") == sentences(other, "walk") == heard


def test_a_recording_without_speech_is_refused(new_home, tmp_path):
    soundfile.write(file := tmp_path / "hush.wav", np.zeros(20 * SAMPLE_RATE), SAMPLE_RATE)
    with pytest.raises(GuidepostError, match="No speech"):
        add_sources(new_home, [file])
    assert not read_catalogue(new_home).named("hush")


def test_a_leaflet_is_tied_to_its_place_and_can_be_replaced_and_taken_back(new_home, tmp_path):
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


def test_a_home_of_an_older_version_is_made_anew_from_its_files(new_home):
    shutil.copytree(Path(__file__).with_name("home-v1"), new_home.home)
    with closing(sqlite3.connect(new_home.site_database)) as older:
        older.execute("PRAGMA user_version = 1")
    sources = {
        name for (name,) in open_knowledge(new_home).databases[0].rows("SELECT name FROM sources")
    }
    assert sources >= {each.name for each in read_catalogue(new_home).sources}
