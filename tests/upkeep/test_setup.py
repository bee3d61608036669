import os
import shutil
import threading
from dataclasses import replace

import pytest

from firmware_app.knowledge.database import is_sound
from firmware_app.neural.manifest import read_manifest
from firmware_app.settings.files import locked
from firmware_app.settings.paths import Paths
from firmware_app.upkeep import recipes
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


def test_a_product_depends_on_the_code_it_imports_and_no_other(tmp_path, monkeypatch):
    package = shutil.copytree(recipes.PACKAGE_DIR, tmp_path / "firmware_app")
    monkeypatch.setattr(recipes, "PACKAGE_DIR", package)
    world, manifest = recipes.PRODUCTS["world.sqlite"], read_manifest()
    before = world.inputs(manifest)
    (package / "kiosk/loop.py").write_text("changed = True")
    assert world.inputs(manifest) == before
    assert world.inputs([replace(entry, files={"new": "0"}) for entry in manifest]) != before
    (package / "language/text.py").write_text("changed = True")
    assert world.inputs(manifest) != before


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
