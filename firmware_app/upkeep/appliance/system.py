"""What installing asks of the operating system: an account, shared folders and a service."""

import grp
import os
import pwd
import struct
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from firmware_app.messages import GuidepostError
from firmware_app.settings.files import replacing
from firmware_app.settings.paths import SYSTEM_FILE, Paths

ACCOUNT = "guidepost"  # the service's user, and the group that it shares with the operators
SYSTEM_PYTHON = Path("/usr/bin/python3")
UNIT = "guidepost.service"

_HARDWARE_GROUPS = ("audio", "video", "gpio", "i2c", "spi")
_CALLERS_OWN = ("XDG_", "HF_HOME", "PYTHON", "TMPDIR", "GUIDEPOST_")  # variables
_SETTLE_S = 10  # for a kiosk that starts and then dies
# `setfacl -d -m u::rwx,g::rwx,o::-`, as the kernel stores it: a version, then tag, rights and id.
_SHARED_ACL = struct.pack("<I" + "HHi" * 3, 2, 0x01, 7, -1, 0x04, 7, -1, 0x20, 0, -1)


@dataclass(frozen=True)
class System:
    root: Path = Path("/")

    @property
    def code(self) -> Path:
        return self.root / "opt/guidepost"

    @property
    def current(self) -> Path:
        """A link to the slot in use."""
        return self.code / "current"

    @property
    def data(self) -> Path:
        return self.root / "var/lib/guidepost"

    @property
    def home(self) -> Path:
        return self.data / "home"

    @property
    def trial(self) -> Path:
        """For a copy of the home, while a new version is tested."""
        return self.data / "trial"

    @property
    def _unit_file(self) -> Path:
        return self.root / "etc/systemd/system" / UNIT

    @property
    def _paths_file(self) -> Path:
        return self.root / SYSTEM_FILE.relative_to("/")

    @property
    def _command(self) -> Path:
        return self.root / "usr/local/bin/guidepost"

    @property
    def booted(self) -> bool:
        """False in a card's image that is being prepared in a chroot."""
        return (self.root / "run/systemd/system").is_dir()

    def add_account(self, operator: str | None) -> None:
        groups = {group.gr_name for group in grp.getgrall()}
        if ACCOUNT not in groups:
            run("groupadd", "--system", ACCOUNT)
        if ACCOUNT not in {user.pw_name for user in pwd.getpwall()}:
            options = ("--system", "--gid", ACCOUNT, "--shell", "/usr/sbin/nologin")
            run("useradd", *options, "--home-dir", self.data, ACCOUNT)
        hardware = ",".join(sorted(groups.intersection(_HARDWARE_GROUPS)))
        run("usermod", "--append", "--groups", hardware, ACCOUNT)
        if operator:
            run("usermod", "--append", "--groups", ACCOUNT, operator)
        for folder in (self.data, self.home):
            share(folder, grp.getgrnam(ACCOUNT).gr_gid)
        self.data.chmod(0o3770)  # nobody may swap a folder that root works in for a link

    def remove_account(self) -> None:
        run("userdel", ACCOUNT, check=False)
        run("groupdel", ACCOUNT, check=False)  # userdel leaves it if operators are in it

    def run_as_service(self, paths: Paths, *command: str | Path) -> None:
        """Its output is for whoever is installing."""
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(_CALLERS_OWN)}
        environment = inherited | paths.variables | {"HOME": str(self.trial)}
        result = subprocess.run(
            command,
            env=environment,
            cwd="/",
            stdin=subprocess.DEVNULL,
            stdout=2,
            user=ACCOUNT,
            group=ACCOUNT,
            extra_groups=[],
        )
        if result.returncode:
            raise GuidepostError(f"`{Path(command[0]).name} {command[1]}` failed, as told above.")

    def register(self, unit: Path) -> None:
        """Makes whichever slot is in use the kiosk of the service and of every login."""
        with replacing(self._paths_file) as draft:
            assets = self.current / "assets"
            draft.write_text(f"GUIDEPOST_HOME={self.home}\nGUIDEPOST_ASSETS={assets}\n")
        self._command.parent.mkdir(parents=True, exist_ok=True)
        self._command.unlink(missing_ok=True)
        self._command.symlink_to(self.current / "bin/guidepost")
        with replacing(self._unit_file) as draft:
            draft.write_bytes(unit.read_bytes())
        self.systemctl("enable", UNIT)

    def unregister(self) -> None:
        if self._unit_file.exists():
            self.systemctl("disable", UNIT)
        for file in (self._unit_file, self._paths_file, self._command, self.current):
            file.unlink(missing_ok=True)
        if self.booted:
            self.systemctl("daemon-reload")

    def start(self) -> None:
        """Fails unless the kiosk says that it is ready, and then stays up."""
        if not self.booted:
            return
        process = ("show", "--property=MainPID", "--value", UNIT)
        with suppress(GuidepostError):
            self.systemctl("restart", UNIT)
            started = self.systemctl(*process)
            time.sleep(_SETTLE_S)
            if self.systemctl(*process) == started != "0":
                return
        raise GuidepostError("The service did not stay up. `journalctl -u guidepost` says why.")

    def stop(self) -> None:
        if self.booted and self._unit_file.exists():
            self.systemctl("stop", UNIT)

    def systemctl(self, *arguments: str) -> str:
        return run("systemctl", *arguments)


def share(folder: Path, group: int) -> None:
    """Whatever is made inside belongs to the group and to nobody else, whatever the umask."""
    folder.mkdir(parents=True, exist_ok=True)
    os.chown(folder, -1, group)
    folder.chmod(0o2770)
    os.setxattr(folder, "system.posix_acl_default", _SHARED_ACL)


def run(*command: str | Path, check: bool = True) -> str:
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if check and result.returncode:
        cause = result.stderr.strip().rpartition("\n")[2]
        raise GuidepostError(f"`{' '.join(map(str, command))}` failed: {cause}")
    return result.stdout.strip()
