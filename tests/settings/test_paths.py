from pathlib import Path

from firmware_app.settings.paths import Paths


def test_the_environment_beats_the_system_file_which_beats_xdg(tmp_path, monkeypatch):
    monkeypatch.delenv("GUIDEPOST_HOME", raising=False)
    monkeypatch.delenv("GUIDEPOST_ASSETS", raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", "/data")
    system = tmp_path / "guidepost"
    assert Paths.resolve(system) == Paths(
        Path("/data/guidepost/home"), Path("/data/guidepost/assets")
    )
    system.write_text("# ours\nGUIDEPOST_HOME=/srv/home\nGUIDEPOST_ASSETS=/srv/assets\n")
    assert Paths.resolve(system) == Paths(Path("/srv/home"), Path("/srv/assets"))
    monkeypatch.setenv("GUIDEPOST_HOME", "here")
    assert Paths.resolve(system) == Paths(Path.cwd() / "here", Path("/srv/assets"))
