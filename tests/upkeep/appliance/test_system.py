import multiprocessing
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from firmware_app.settings.config import load_settings, save_setting
from firmware_app.settings.files import locked
from firmware_app.settings.paths import SYSTEMD_DIR, Paths
from firmware_app.upkeep.appliance.system import UNIT, share

GROUP, SERVICE, OPERATOR, STRANGER = 64_000, 64_001, 64_002, 64_003


@pytest.fixture
def unit(tmp_path):
    if not shutil.which("systemd-analyze") or (os.geteuid() and not Path("/run/systemd").exists()):
        pytest.skip("needs systemd, and root if it has never run")
    text = (SYSTEMD_DIR / UNIT).read_text()
    (tmp_path / UNIT).write_text(text.replace("/opt/guidepost/current/bin/guidepost", "/bin/true"))
    return tmp_path / UNIT


@pytest.mark.parametrize(
    "analysis", ["verify --recursive-errors=no", "security --offline=true --threshold=25"]
)
def test_the_unit_is_valid_and_exposes_little(unit, analysis):
    subprocess.run(["systemd-analyze", *analysis.split(), unit], check=True)


@pytest.fixture
def shared():
    if os.geteuid():
        pytest.skip("only root can act as other users")
    with tempfile.TemporaryDirectory() as folder:  # pytest's own are closed to other users
        Path(folder).chmod(0o755)
        share(Path(folder, "home"), GROUP)
        yield Paths(Path(folder, "home"), Path(folder, "assets"))


def succeeds_as(user, work):
    def act():
        os.setgroups([] if user == STRANGER else [GROUP])
        os.setgid(user)
        os.setuid(user)
        os.umask(0o077)
        assert work() is not False

    process = multiprocessing.get_context("fork").Process(target=act)
    process.start()
    process.join()
    return process.exitcode == 0


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
class TestASharedHome:
    def test_each_user_reads_and_changes_what_the_other_wrote(self, shared):
        save_setting(shared, "site.fallback", "Ask root")  # and imports what the others cannot
        log = shared.home / "logs/today"
        assert succeeds_as(OPERATOR, lambda: save_setting(shared, "site.fallback", "Ask Anna"))
        assert succeeds_as(SERVICE, lambda: load_settings(shared).site.fallback == "Ask Anna")
        assert succeeds_as(SERVICE, lambda: (log.parent.mkdir(), log.write_text("one")))
        assert succeeds_as(OPERATOR, lambda: log.write_text(log.read_text() + " two"))
        assert not succeeds_as(STRANGER, log.read_text)

    def test_one_users_lock_holds_the_other_back(self, shared):
        def take_lock():
            with locked(shared.home, on_wait=lambda: os._exit(1)):
                pass

        with locked(shared.home):
            assert not succeeds_as(OPERATOR, take_lock)
        assert succeeds_as(OPERATOR, take_lock)

    def test_a_socket_is_for_the_group_alone(self, shared):
        address = str(shared.home / "control.sock")
        with socket.socket(socket.AF_UNIX) as server:
            assert succeeds_as(SERVICE, lambda: (server.bind(address), Path(address).chmod(0o660)))
            server.listen()
            assert succeeds_as(OPERATOR, lambda: socket.socket(socket.AF_UNIX).connect(address))
            assert not succeeds_as(STRANGER, lambda: socket.socket(socket.AF_UNIX).connect(address))
