import pytest
from typer.testing import CliRunner

from firmware_app.cli import kb
from firmware_app.messages import GuidepostError
from firmware_app.settings.paths import KB_DIR

EXAMPLES = KB_DIR / "examples"


@pytest.fixture
def run(new_home, monkeypatch):
    monkeypatch.setenv("GUIDEPOST_HOME", str(new_home.home))
    return lambda *words: (
        CliRunner().invoke(kb.app, list(map(str, words)), catch_exceptions=False).stdout
    )


def test_each_correction_says_what_it_did_and_shows_with_its_place(run):
    assert "Tu-Su 10:00-18:00" in run("fix", "Ateneum", "hours", "Tue-Sun 10-6")
    assert 'also called "the Attic"' in run("alias", "Ateneum", "the Attic")
    assert "counts as closed" in run("notice", "Ateneum", "Closed", "--until", "2099-01-01")
    assert "is past" in run("notice", "Ateneum", "Late opening", "--until", "2020-01-01")
    assert "Downstairs" in run("answer", "Any lockers?", "Downstairs", "--place", "Ateneum")
    shown = run("show", "the Attic")
    assert all(each in shown for each in ("Tu-Su", "2099-01-01", "Downstairs", "museum; sight"))


def test_a_refused_batch_says_that_nothing_was_added(run):
    with pytest.raises(GuidepostError, match=r"template.csv has no rows.*None of the files"):
        run("add", EXAMPLES / "places.csv", EXAMPLES / "template.csv")
