import hashlib
import os
import shutil
import threading
from dataclasses import replace

import pytest

from firmware_app.knowledge.database import is_sound
from firmware_app.messages import GuidepostError
from firmware_app.neural.fetching import RefusedError
from firmware_app.neural.manifest import Entry, read_manifest
from firmware_app.settings.files import locked
from firmware_app.settings.paths import PACKAGE_DIR, Paths
from firmware_app.upkeep import recipes, setup
from firmware_app.upkeep.code_dependencies import Code
from firmware_app.upkeep.ledger import Ledger, site_ready
from firmware_app.upkeep.setup import Step, run_steps, set_up


class Workshop:
    """Steps that each write their inputs to a file."""

    def __init__(self, folder):
        self.paths = Paths(folder / "home", folder)

    def run(self, **inputs):
        made = []

        def step(name, text):
            def make():
                if text == "fail":
                    raise KeyboardInterrupt
                made.append(name)
                (self.paths.assets / name).write_text(text)

            return Step(name, self.paths.assets / name, text, make)

        steps = [step(name, text) for name, text in inputs.items()]
        run_steps(steps, self.paths, Ledger.read(self.paths), print)
        return made


def test_a_step_runs_again_only_for_new_inputs_or_a_damaged_output(tmp_path):
    workshop = Workshop(tmp_path)
    assert workshop.run(a="1", b="1") == ["a", "b"]
    assert workshop.run(a="1", b="1") == []
    assert workshop.run(a="1", b="2") == ["b"]
    (tmp_path / "a").write_text("7")
    assert workshop.run(a="1", b="2") == ["a"]
    (tmp_path / "b").unlink()
    assert workshop.run(a="1", b="2") == ["b"]


def test_an_interrupted_set_up_resumes(tmp_path):
    workshop = Workshop(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        workshop.run(a="1", b="fail")
    assert not Ledger.read(workshop.paths).assets_ready(workshop.paths)
    assert workshop.run(a="1", b="1") == ["b"]


def test_a_product_depends_on_its_downloads_and_the_code_that_builds_it(tmp_path):
    package = shutil.copytree(PACKAGE_DIR, tmp_path / "firmware_app")
    town, manifest = recipes.PRODUCTS["default-site.sqlite"], read_manifest()
    before = town.inputs(manifest, Code(package))
    assert town.inputs([replace(e, files={"new": "0"}) for e in manifest], Code(package)) != before
    (package / "kiosk/loop.py").write_text("changed = True")
    assert town.inputs(manifest, Code(package)) == before
    (package / "importers/osm/town.py").write_text("def read_town(job): ...")
    assert town.inputs(manifest, Code(package)) != before


class Foundry:
    """One model, with a graph that is made from its weights and a word list that is not."""

    def __init__(self, folder, monkeypatch):
        self.paths, self.phrasings = Paths(folder / "home", folder / "assets"), folder / "phrasings"
        self.phrasings.write_text("where is")
        self.fetched, self.offered = [], {"model", "extra"}
        sha = hashlib.sha256(b"weights").hexdigest()
        files = {"model.safetensors": sha, "tokenizer.json": sha}
        products = {
            "graph": recipes.Recipe("graph", "", ("model",), ()),
            "words": recipes.Recipe("words", "", ("model/tokenizer.json",), (self.phrasings,)),
            "reader": recipes.Recipe("reader", "", ("extra",), (), optional=True),
        }
        manifest = [
            Entry(name, "MIT", "1", files, build_only=["model.safetensors"])
            for name in ("model", "extra")
        ]
        monkeypatch.delenv("GUIDEPOST_KEEP_CHECKPOINTS", raising=False)
        monkeypatch.setattr(setup, "read_manifest", lambda: manifest)
        monkeypatch.setattr(setup, "PRODUCTS", products)
        monkeypatch.setattr(setup, "fetch", self.fetch)
        monkeypatch.setattr(setup, "rebuild_site", lambda paths: None)
        monkeypatch.setattr(recipes.Recipe, "build", lambda recipe, paths: self.build(recipe))

    def fetch(self, entry, downloads):
        if entry.name not in self.offered:
            raise RefusedError("403")
        (downloads / entry.name).mkdir(parents=True, exist_ok=True)
        for name in setup.missing_from(entry, downloads):
            self.fetched.append(f"{entry.name}/{name}")
            (downloads / entry.name / name).write_bytes(b"weights")

    def build(self, recipe):
        (self.paths.built / recipe.title).mkdir(parents=True, exist_ok=True)
        (self.paths.built / recipe.title / "made").write_text(self.phrasings.read_text())

    def set_up(self, verify=True):
        self.fetched, self.told = [], []
        set_up(self.paths, verify, self.told.append)
        return self.fetched


@pytest.fixture
def foundry(tmp_path, monkeypatch):
    return Foundry(tmp_path, monkeypatch)


def test_float_weights_are_not_kept_and_are_fetched_again_only_to_mend_their_graph(foundry):
    assert "model/model.safetensors" in foundry.set_up()
    assert not list(foundry.paths.assets.rglob("*.safetensors"))
    assert Ledger.read(foundry.paths).assets_ready(foundry.paths)
    assert foundry.set_up() == []
    foundry.phrasings.write_text("how far is")
    assert foundry.set_up() == []
    assert (foundry.paths.built / "words/made").read_text() == "how far is"
    (foundry.paths.built / "graph/made").write_text("damaged")
    assert foundry.set_up() == ["model/model.safetensors"]
    assert not list(foundry.paths.assets.rglob("*.safetensors"))


def test_a_refused_optional_model_is_told_once_and_tried_again_only_on_request(foundry):
    foundry.offered = {"model"}
    foundry.set_up()
    assert "Going on without it. 403" in foundry.told
    assert Ledger.read(foundry.paths).refused == {"built/reader": "403"}
    foundry.offered = {"model", "extra"}
    (foundry.paths.built / "words/made").unlink()
    assert foundry.set_up(verify=False) == []
    assert "extra/model.safetensors" in foundry.set_up()
    assert Ledger.read(foundry.paths).refused == {}


def test_a_refused_model_that_the_kiosk_needs_ends_set_up(foundry):
    foundry.offered = {"extra"}
    with pytest.raises(RefusedError):
        foundry.set_up()


def test_other_code_may_not_rebuild_the_assets_of_an_installed_kiosk(foundry):
    foundry.set_up()
    foundry.paths.installed_version.write_text("another")
    with pytest.raises(GuidepostError, match="install` to upgrade"):
        foundry.set_up()


def test_set_up_mends_real_databases_and_then_has_nothing_to_do(paths, tmp_path):
    copy = Paths(tmp_path / "home", tmp_path / "assets")
    assert Ledger.read(paths).assets_ready(paths), "Run ./build.sh first."
    shutil.copytree(paths.assets, copy.assets, copy_function=os.symlink)
    copy.home.mkdir()
    for database in (copy.default_site_database, copy.site_database):
        database.unlink(missing_ok=True)
        database.write_bytes(b"damaged")
    told = []
    set_up(copy, True, told.append)
    assert len(told) == 2
    assert is_sound(copy.default_site_database)
    assert is_sound(copy.site_database)
    assert site_ready(copy)
    set_up(copy, False, told.append)
    assert len(told) == 2


def test_a_second_set_up_says_that_it_is_waiting(new_home):
    waiting = threading.Event()

    def tell(line):
        if "Waiting" in line:
            waiting.set()

    second = threading.Thread(target=set_up, args=(new_home, False, tell))
    with locked(new_home.assets):
        second.start()
        assert waiting.wait(30)
        assert not new_home.site_database.exists()
    second.join()
    assert site_ready(new_home)
