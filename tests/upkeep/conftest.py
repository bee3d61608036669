import shutil
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import pytest

from firmware_app.kiosk.answerer import Answerer
from firmware_app.settings.config import Settings
from firmware_app.settings.paths import KB_DIR
from firmware_app.upkeep.adding import add_sources
from firmware_app.upkeep.changes import remove_source
from firmware_app.upkeep.source_list import list_sources
from firmware_app.upkeep.sources import open_knowledge

TOWN = Path(__file__).parents[1] / "importers" / "osm" / "town.osm"


@pytest.fixture(scope="session")
def example_town(paths, tmp_path_factory):
    made = replace(paths, home=tmp_path_factory.mktemp("town"))
    remove_source(made, "helsinki")
    add_sources(
        made, [KB_DIR / "examples" / f"{name}.csv" for name in ("places", "events", "answers")]
    )
    return made


@pytest.fixture
def example_home(example_town, new_home):
    """With the example places, events and answers in place of the default town."""
    shutil.copytree(example_town.home, new_home.home)
    return new_home


@pytest.fixture
def visit(example_home):
    """A kiosk that stays running, with a new visitor for each question."""
    answerer = Answerer(example_home, Settings(), open_knowledge(example_home))

    def as_new_visitor(question, at="2030-03-05T12:00"):
        answerer.conversation.reset()
        return answerer.ask(question, datetime.fromisoformat(at))

    return as_new_visitor


@pytest.fixture
def small_town(new_home):
    """With the small town in place of the default one."""
    remove_source(new_home, "helsinki")
    add_sources(new_home, [TOWN])
    return new_home


@pytest.fixture
def newer(tmp_path):
    text = TOWN.read_text().replace("2024-05-06", "2026-01-01").replace('v="3S"', 'v="4"')
    (tmp_path / "newer.osm").write_text(text.replace('k="internet_access"', 'k="note"'))
    return tmp_path / "newer.osm"


@pytest.fixture
def sources():
    def of(paths):
        return [each.source for each in list_sources(paths)]

    return of


@pytest.fixture
def hotel():
    def of(paths, attribute):
        knowledge = open_knowledge(paths)
        (name,) = knowledge.named(["hotel brevane"])
        return [fact[:2] for fact in knowledge.facts(name.entity.id, attribute)]

    return of


@pytest.fixture
def sentences():
    def of(home, source):
        query = (
            "SELECT text FROM sentences JOIN paragraphs p ON p.number = paragraph"
            " JOIN entities e ON e.number = p.entity WHERE e.id = ?"
        )
        rows = open_knowledge(home).databases[0].rows(query, (f"{source}:article",))
        return " ".join(text for (text,) in rows)

    return of
