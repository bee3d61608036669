import hashlib
import json
import re
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from firmware_app.messages import GuidepostError
from firmware_app.neural.fetching import RefusedError, fetch, fetch_unlisted
from firmware_app.neural.manifest import Entry, digest, read_manifest

WEIGHTS = b"some weights"
SHA = hashlib.sha256(WEIGHTS).hexdigest()
MODEL = Entry("model", "MIT", "a" * 40, {"onnx/model.bin": SHA}, hub="maker/model")


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests += 1
        self.send_response(200 if "/maker/model/" in self.path else 404)
        self.send_header("X-Repo-Commit", MODEL.revision)
        self.send_header("ETag", f'"{SHA}"')
        self.send_header("Content-Length", len(WEIGHTS))
        self.end_headers()

    def do_GET(self):
        if self.path.startswith("/api/models/maker/model"):
            files = [{"rfilename": name} for name in ("onnx/model.bin", "large.bin")]
            info = json.dumps({"id": MODEL.hub, "sha": MODEL.revision, "siblings": files})
            self.send_response(200)
            self.end_headers()
            self.wfile.write(info.encode())
            return
        self.do_HEAD()
        self.wfile.write(WEIGHTS)


@pytest.fixture
def hub(monkeypatch):
    from huggingface_hub import constants

    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests = 0
        address = f"http://127.0.0.1:{server.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def wheel(tmp_path, monkeypatch):
    """In the only index that pip can see."""
    file = tmp_path / "towns-1.0-py3-none-any.whl"
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("towns/data/town.pbf", WEIGHTS)
        archive.writestr("towns/__init__.py", "")
        archive.writestr("towns-1.0.dist-info/WHEEL", "Wheel-Version: 1.0")
        metadata = "Metadata-Version: 2.1\nName: towns\nVersion: 1.0"
        archive.writestr("towns-1.0.dist-info/METADATA", metadata)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    files = {"towns/data/town.pbf": SHA}
    return Entry("town", "ODbL", "1.0", files, wheel="towns", wheel_sha256=digest(file))


def test_a_file_is_fetched_again_only_when_it_is_damaged(hub, tmp_path):
    file = tmp_path / "model/model.bin"
    fetch(MODEL, tmp_path)
    requests = hub.requests
    fetch(MODEL, tmp_path)
    assert hub.requests == requests
    file.write_bytes(b"some weightz")
    fetch(MODEL, tmp_path)
    assert file.read_bytes() == WEIGHTS


@pytest.mark.usefixtures("hub")
def test_a_file_with_the_wrong_digest_is_not_kept(tmp_path):
    with pytest.raises(GuidepostError, match="does not match its SHA-256"):
        fetch(replace(MODEL, files={"onnx/model.bin": "0" * 64}), tmp_path)
    assert not list(tmp_path.rglob("*.bin"))


@pytest.mark.usefixtures("hub")
def test_a_failed_download_says_in_one_line_what_to_do(tmp_path):
    with pytest.raises(GuidepostError, match=r"\A.*maker/gone.*`guidepost setup` again.*\Z"):
        fetch(replace(MODEL, hub="maker/gone"), tmp_path)


@pytest.mark.usefixtures("hub")
def test_only_the_chosen_files_of_an_unlisted_model_are_fetched(tmp_path):
    fetch_unlisted(MODEL.hub, tmp_path / "model", lambda files: files[:1])
    assert [path.name for path in tmp_path.rglob("*")] == ["model", "model.bin"]
    with pytest.raises(GuidepostError, match="Could not fetch maker/gone"):
        fetch_unlisted("maker/gone", tmp_path / "gone", list)
    assert not (tmp_path / "gone").exists()


def test_only_the_listed_files_are_taken_from_a_wheel(wheel, tmp_path):
    fetch(wheel, tmp_path / "downloads")
    assert [path.name for path in (tmp_path / "downloads").rglob("*")] == ["town", "town.pbf"]


def test_a_wheel_that_cannot_be_had_names_the_remedy(wheel, tmp_path):
    with pytest.raises(GuidepostError, match=r"towns==2\.0.*PIP_INDEX_URL"):
        fetch(replace(wheel, revision="2.0"), tmp_path / "downloads")


def test_the_manifest_pins_everything():
    for entry in read_manifest():
        assert entry.licence
        assert re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", entry.wheel_sha256 or entry.revision)
        assert all(re.fullmatch("[0-9a-f]{64}", sha) for sha in entry.files.values())


def test_a_model_that_the_hub_does_not_offer_is_a_refusal(hub, tmp_path):
    with pytest.raises(RefusedError):
        fetch(replace(MODEL, hub="maker/other"), tmp_path)
