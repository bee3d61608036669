"""Checks that touch the disk. Each runs on a thread of its own, so the loop never waits for one."""

import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from firmware_app.kiosk.answerer import Answerer
from firmware_app.kiosk.health.faults import disk_fault
from firmware_app.knowledge.database import is_sound
from firmware_app.messages import DamagedAssetError, GuidepostError
from firmware_app.settings.config import remember, settings_from
from firmware_app.settings.in_force import in_force
from firmware_app.settings.paths import Paths

Mend = Callable[[], None]
"""Rebuilds the site database from the operator's kept files, or raises GuidepostError."""

MEND_AGAIN_S = 30
_PERIOD_S = 0.5


def keep_checking(check: Callable[[], None], name: str, stack: ExitStack) -> None:
    """Repeats `check` until `stack` is closed."""
    stopped = threading.Event()

    def repeat() -> None:
        while not stopped.wait(_PERIOD_S):
            check()

    threading.Thread(target=repeat, name=name, daemon=True).start()
    stack.callback(stopped.set)


class DiskMonitor:
    """Also writes the question log, when a batch is due."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self.answerer: Answerer | None = None
        self.fault = ""

    def check(self) -> None:
        answerer = self.answerer
        try:
            if (
                not (fault := disk_fault(self._home))
                and answerer
                and answerer.log.due(answerer.today())
            ):
                answerer.log.write(answerer.today())
        except OSError as error:
            fault = f"Cannot write in {self._home}: {error.strerror}."
        self.fault = fault


class SettingsMonitor:
    def __init__(self, paths: Paths) -> None:
        self._paths, self._reading = paths, threading.Lock()
        self._seen = self._taken = _identity(paths.settings_file)
        self.read()

    def check(self) -> None:
        """The file must stand still for a moment, since an editor empties it before writing."""
        before, self._seen = self._seen, _identity(self._paths.settings_file)
        if before == self._seen != self._taken:
            self._taken = self._seen
            self.read()

    def read(self) -> None:
        with self._reading:
            texts, self.fault = in_force(self._paths)
            self.settings = settings_from(texts)
            with suppress(OSError):  # a full disk is reported as such
                remember(self._paths, texts)


class DatabaseMonitor:
    def __init__(self, paths: Paths, mend: Mend) -> None:
        self._site, self._world, self._mend = paths.site_database, paths.world_database, mend
        # The world's takes seconds to read through, so it is believed until there is a doubt.
        self._verdicts = {self._world: (_identity(self._world), True)}
        self._doubted = False
        self._mend_at, self._unmended = 0.0, ""
        self.fault = ""

    def doubt(self) -> None:
        """A card can rot under a file that nothing has written to."""
        self._doubted = True

    def any_damaged(self) -> bool:
        return not (is_sound(self._site) and is_sound(self._world))

    def check(self) -> None:
        if self._doubted:
            self._doubted, self._verdicts = False, {}
        if not self._is_sound(self._site):
            self._mend_site()
        else:
            self._mend_at, self._unmended = 0.0, ""
            self.fault = "" if self._is_sound(self._world) else str(DamagedAssetError(self._world))

    def _mend_site(self) -> None:
        remedy = self._unmended or "It is being rebuilt from the kept files."
        self.fault = f"{self._site} is damaged. {remedy}"
        if time.monotonic() >= self._mend_at:
            try:
                self._mend()
            except GuidepostError as error:
                self._unmended = f"It cannot be rebuilt: {error}"
            self._mend_at = time.monotonic() + MEND_AGAIN_S

    def _is_sound(self, file: Path) -> bool:
        identity = _identity(file)
        if file not in self._verdicts or self._verdicts[file][0] != identity:
            self._verdicts[file] = identity, is_sound(file)
        return self._verdicts[file][1]


def _identity(file: Path) -> tuple[int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_ino, status.st_ctime_ns
