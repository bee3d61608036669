import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from firmware_app.messages import GuidepostError
from firmware_app.settings.config import save_setting
from firmware_app.settings.paths import SYSTEMD_DIR, Paths
from firmware_app.upkeep.appliance import installing, slots
from firmware_app.upkeep.appliance.installing import uninstall
from firmware_app.upkeep.ledger import Ledger


@pytest.fixture
def source(tmp_path):
    paths = Paths(tmp_path / "home", tmp_path / "assets")
    paths.built.mkdir(parents=True)
    Ledger(outputs={"built": {"built/model": ""}}).write(paths)
    return paths


@pytest.fixture
def install(system, source, tmp_path, monkeypatch):
    """A version whose command prints its name, and whose one model holds it."""
    main = tmp_path / "main.py"
    files = {
        Path("firmware_app/cli/main.py"): main,
        Path("firmware_app/systemd/guidepost.service"): SYSTEMD_DIR / "guidepost.service",
    }
    monkeypatch.setattr(installing, "package_files", lambda: files)
    for module in (installing, slots):
        monkeypatch.setattr(module, "SYSTEM_PYTHON", sys.executable)

    def version(name, location=None):
        main.write_text(f"def main(): print({name!r}, end='')")
        (source.built / "model").write_text(name)
        system.done.clear()
        installing.install(system, source, location, None, print)

    return version


def in_use(system):
    """The code and the model that a login gets."""
    command = system.root / "usr/local/bin/guidepost"
    assets = (system.root / "etc/guidepost").read_text().rpartition("=")[2].strip()
    return subprocess.check_output(command, text=True), Path(assets, "built/model").read_text()


def test_an_upgrade_is_tested_then_switched_to_and_only_it_is_kept(system, install):
    install("one")
    assert in_use(system) == ("one", "one")
    install("two")
    assert in_use(system) == ("two", "two")
    steps = ["doctor in trial with assets-b", "setup in home with assets-b", "start b"]
    assert [step for step in system.done if step in steps] == steps
    assert sorted(path.name for path in system.code.iterdir()) == ["b", "current"]
    assert sorted(path.name for path in system.data.iterdir()) == ["assets-b", "home"]


def test_an_upgrade_that_fails_its_self_test_never_touches_the_kiosk(system, install):
    install("one")
    system.failing.add("doctor in trial with assets-b")
    with pytest.raises(GuidepostError, match="Nothing was switched"):
        install("two", "43.7,7.4")
    assert all("in trial" in step for step in system.done)
    assert in_use(system) == ("one", "one")
    assert sorted(path.name for path in system.data.iterdir()) == ["assets-a", "home"]


@pytest.mark.parametrize("failure", ["start b", "setup in home with assets-b"])
def test_an_upgrade_that_fails_in_use_is_rolled_back(system, install, failure):
    install("one")
    system.failing.add(failure)
    with pytest.raises(GuidepostError, match="previous version is back"):
        install("two")
    assert system.done[-1] == "start a"
    assert in_use(system) == ("one", "one")
    assert not (system.code / "b").exists()


def test_an_upgrade_keeps_the_operators_own_speech_model(system, install):
    install("one")
    model = system.current / "assets/downloads/maker--model/tokens.txt"
    model.parent.mkdir(parents=True)
    model.write_text("a b")
    install("two")
    assert model.read_text() == "a b"


def test_a_first_install_takes_over_the_town_that_was_set_up_in_the_checkout(
    system, source, install
):
    save_setting(source, "site.location", "43.7396,7.4250")
    install("one", "43.7,7.4")
    in_home = [step.split()[0] for step in system.done if "in home" in step]
    assert in_home == ["setup", "restore", "config"]
    assert "restore in trial with assets-a" in system.done
    assert not list(system.data.glob("*.zip"))


def test_an_install_never_replaces_the_services_own_settings(system, source, install):
    install("one")
    save_setting(replace(source, home=system.home), "site.location", "53.96,-1.08")
    save_setting(source, "site.location", "43.7396,7.4250")
    install("two")
    assert not [step for step in system.done if step.startswith("restore")]


def test_root_copies_nothing_from_outside_the_assets(system, source, install, tmp_path):
    (tmp_path / "secret").write_text("secret")
    (source.built / "link").symlink_to(tmp_path / "secret")
    Ledger(outputs={"built": dict.fromkeys(["built/link", "../secret"], "")}).write(source)
    install("one")
    assert not [file for file in system.data.rglob("*") if file.name in ("link", "secret")]


def test_uninstalling_keeps_the_home_unless_told_otherwise(system, install):
    install("one")
    (system.home / "settings.toml").touch()
    for _ in range(2):
        uninstall(system, purge=False)
    left = [path for path in system.root.rglob("*") if path.is_symlink() or path.is_file()]
    assert left == [system.home / "settings.toml"]
    uninstall(system, purge=True)
    assert not system.data.exists()


def test_an_install_that_a_reboot_would_lose_is_refused(system, install):
    (system.root / "proc").mkdir(parents=True)
    (system.root / "proc/cmdline").write_text("overlayroot=tmpfs:recurse=0 rootwait")
    with pytest.raises(GuidepostError, match="read-only"):
        install("one")
    assert not system.code.exists()
