import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from firmware_app.upkeep.appliance.bundling import this_machine, write_bundle
from firmware_app.upkeep.appliance.contents import asset_files, package_files
from firmware_app.upkeep.sources import rebuild_site

needs_debian = pytest.mark.skipif(not shutil.which("dpkg"), reason="a bundle is for Debian")
STAND_IN = "import os, sys; print(sys.argv[1:], os.listdir(os.environ['GUIDEPOST_ASSETS']))"


@pytest.fixture
def make(tmp_path):
    """A bundle whose installer only says what it was given."""
    (tmp_path / "launch.py").write_text(STAND_IN)
    files = {
        Path("packages/firmware_app/cli/launch.py"): tmp_path / "launch.py",
        Path("assets/model"): Path(__file__),
    }

    def bundle(machine):
        write_bundle(tmp_path / "my kiosk.run", files, machine)
        return tmp_path / "my kiosk.run"

    return bundle


def run(bundle, *arguments):
    return subprocess.run([bundle, *arguments], capture_output=True, text=True)


@needs_debian
@pytest.mark.skipif(os.geteuid() != 0, reason="a bundle runs only as root")
def test_a_bundle_unpacks_itself_and_hands_over_to_its_installer(make):
    if not Path("/usr/bin/python{}.{}".format(*sys.version_info)).exists():
        pytest.skip("a bundle is for the system's Python")
    result = run(make(this_machine()), "--location", "-33.9,18.4")
    assert result.stdout == "['install', '--location', '-33.9,18.4'] ['model']\n"
    assert result.returncode == 0


@needs_debian
def test_a_bundle_for_another_machine_says_which(make):
    result = run(make("trixie riscv64, Python 3.13"))
    assert result.returncode == 1
    assert "this bundle is for trixie riscv64, Python 3.13, and this machine has" in result.stderr


@pytest.mark.parametrize(
    "harm",
    [
        lambda whole: whole[:-1],
        lambda whole: whole[:-90] + bytes([whole[-90] ^ 1]) + whole[-89:],
        lambda whole: whole.replace(b"Unpacking", b"unpacking"),
    ],
)
def test_a_damaged_bundle_does_nothing(make, harm):
    bundle = make("any")
    bundle.write_bytes(harm(bundle.read_bytes()))
    result = run(bundle)
    assert result.returncode == 1
    assert result.stderr == f"guidepost: {bundle} is damaged or incomplete. Copy it again.\n"


def test_the_listed_files_are_a_whole_kiosk_with_no_tools_for_development(paths, tmp_path):
    pytest.importorskip("pyaudio")
    packages, assets = package_files(), asset_files(paths)
    assert not {"pytest", "mypy", "uv", "playwright"} & {place.parts[0] for place in packages}
    assert not [place for place in assets if place.suffix == ".safetensors"]
    for folder, files in (("packages", packages), ("assets", assets)):
        for place, file in files.items():
            (tmp_path / folder / place).parent.mkdir(parents=True, exist_ok=True)
            link = shutil.copy if place.parts[0] == "firmware_app" else os.symlink
            link(file, tmp_path / folder / place)
    rebuild_site(replace(paths, home=tmp_path / "home"))
    places = {"PYTHONPATH": "packages", "GUIDEPOST_ASSETS": "assets", "GUIDEPOST_HOME": "home"}
    alone = [sys.executable, "-BPSm", "firmware_app.cli.launch", "ask", "capital of Peru"]
    result = subprocess.run(alone, env=places, cwd=tmp_path, capture_output=True, text=True)
    assert result.stdout.startswith("Lima"), result.stderr
    assert not result.stderr, "the copy should need no set-up"
    listing = "from firmware_app.upkeep.appliance.contents import *; print(*package_files())"
    again = subprocess.check_output([sys.executable, "-BPSc", listing], env=places, cwd=tmp_path)
    assert set(again.decode().split()) >= {
        str(place) for place in packages if place.name in ("METADATA", "RECORD")
    }
