"""The kiosk left to itself: watched over, reachable, and built anew when its settings change."""

import gc
import logging
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from typing import NoReturn

from firmware_app.hardware.button import EnterKey
from firmware_app.kiosk.control.remote import Json, Remote
from firmware_app.kiosk.control.server import listen
from firmware_app.kiosk.fallbacks import answerer_that_hears, wake_phrase
from firmware_app.kiosk.health.faults import Cause, Faults, present
from firmware_app.kiosk.health.monitors import (
    DatabaseMonitor,
    DiskMonitor,
    Mend,
    SettingsMonitor,
    keep_checking,
)
from firmware_app.kiosk.health.reply_stats import ReplyStats
from firmware_app.kiosk.health.status import clock_report, memory_mib
from firmware_app.kiosk.health.watchdog import Watchdog
from firmware_app.kiosk.interaction.states import Fault, Listening, Showing, Thinking
from firmware_app.kiosk.loop import Kiosk
from firmware_app.kiosk.parts import Parts
from firmware_app.knowledge.store import Knowledge
from firmware_app.messages import GuidepostError
from firmware_app.neural.memory import release_freed_memory
from firmware_app.screen.screens import Screens
from firmware_app.settings.config import Settings
from firmware_app.settings.paths import Paths

log = logging.getLogger(__name__)

OpenParts = Callable[[Paths, Settings, Parts | None], Parts]

HUNG_S = 2.5  # without a turn of the loop


class Appliance(ExitStack):
    def __init__(
        self, paths: Paths, open_parts: OpenParts, mend: Mend, at: datetime | None = None
    ) -> None:
        super().__init__()
        self._paths, self._open_parts, self._at = paths, open_parts, at
        self.remote, self._stats, self._watchdog = Remote(), ReplyStats(), Watchdog()
        self._disk, self._databases = DiskMonitor(paths.home), DatabaseMonitor(paths, mend)
        self._settings_file = SettingsMonitor(paths)
        self._settings, self._refused = self._settings_file.settings, ""
        self._started = self._turned = time.monotonic()
        self._has_panel = False
        self._dead_thread = ""
        self._doubted_for: Fault | None = None
        try:
            listen(paths, self._respond, self)
        except OSError as error:
            log.error("`status` cannot reach this kiosk, which has no control socket: %s", error)
        self.parts = open_parts(paths, self._settings, None)
        self.callback(self._close_kiosk)
        self.callback(setattr, threading, "excepthook", threading.excepthook)
        threading.excepthook = self._thread_died
        keep_checking(self._disk.check, "disk", self)
        keep_checking(self._settings_file.check, "settings", self)
        keep_checking(self._databases.check, "databases", self)

    def run(self) -> NoReturn:
        while True:
            self.step()

    def step(self) -> None:
        kiosk = self.remote.kiosk
        asking = kiosk and isinstance(kiosk.machine.state, Listening | Thinking)
        if self._dead_thread:
            raise GuidepostError(f"{self._dead_thread}, so the kiosk must be restarted.")
        if self._settings_file.settings != self._settings and not asking:
            del kiosk  # the old models must go before the new ones come
            self._take_up_settings()
        elif kiosk:
            kiosk.wait()
            self.turn(kiosk, time.monotonic())
        else:
            self._open_kiosk()

    def turn(self, kiosk: Kiosk, now: float) -> None:
        # With no button, this is someone's laptop, and the panel has the browser's microphone.
        kiosk.needs_microphone = not (self._has_panel and isinstance(self.parts.button, EnterKey))
        self.remote.run_commands(kiosk, now)
        kiosk.turn(now, *self._reports())
        state = kiosk.machine.state
        if isinstance(state, Fault) and state.error and state is not self._doubted_for:
            self._doubted_for = state
            self._databases.doubt()
        reply = state.outcome.reply if isinstance(state, Showing) else None
        self.remote.publish(type(state).__name__.lower(), kiosk.faults, kiosk.outputs.frame, reply)
        self._beat(kiosk.faults)

    def _reports(self) -> list[tuple[Cause, str]]:
        return [
            (Cause.DATABASE, self._databases.fault),
            (Cause.DISK, self._disk.fault),
            (Cause.SETTINGS, self._settings_file.fault),
            (Cause.SETTINGS, self._refused),
        ]

    def _beat(self, faults: Faults) -> None:
        self._turned = time.monotonic()
        self._watchdog.ping(self._turned, " ".join(faults.values()) or "Ready")

    def _open_kiosk(self) -> None:
        paths = self._paths
        try:
            knowledge = Knowledge(paths.site_database, paths.world_database)
            answerer, model_refused = answerer_that_hears(paths, self._settings, knowledge)
            phrase, phrase_refused = wake_phrase(self._settings)
            kiosk = Kiosk(answerer, self.parts, self._at, phrase)
        except Exception as error:  # damaged rows can show as any error at all
            if not self._databases.any_damaged():
                raise
            log.error("%s", error)
            self._databases.doubt()
            self._await_databases()
        else:
            self._refused = f"{model_refused} {phrase_refused}".strip()
            kiosk.stats, self._disk.answerer, self.remote.kiosk = self._stats, answerer, kiosk

    def _await_databases(self) -> None:
        frame = Screens(self.parts.display.size).fault(Cause.DATABASE)
        while not self._dead_thread:
            with suppress(OSError):
                self.parts.display.show(frame.image, frame.text)
            self.remote.publish("fault", faults := present(*self._reports()), frame)
            self._beat(faults)
            time.sleep(1)
            if not self._databases.fault:
                return

    def _take_up_settings(self) -> None:
        log.info("The settings have changed.")
        self.remote.publish("starting", {}, self.remote.scene.frame)
        self._close_kiosk()
        gc.collect()
        release_freed_memory()
        self._settings = self._settings_file.settings
        self.parts = self._open_parts(self._paths, self._settings, self.parts)

    def _close_kiosk(self) -> None:
        if kiosk := self.remote.kiosk:
            self.remote.kiosk = self._disk.answerer = self._doubted_for = None
            self.parts.button.on_edge = lambda: None
            kiosk.close()
            kiosk.answerer.write_log()
        self.parts.close()

    def _thread_died(self, death: threading.ExceptHookArgs) -> None:
        name = death.thread.name if death.thread else "?"
        self._dead_thread = f"The thread {name!r} died of {death.exc_type.__name__}"
        threading.__excepthook__(death)

    def _respond(self, request: Json) -> Json:
        remote = self.remote
        orders: dict[str, Callable[..., Json]] = {
            "status": self._status,
            "settings": self._reread_settings,
            "log": self._write_log,
            "panel": self._note_panel,
            "screen": remote.screen,
            "tap": remote.tap,
            "hold": remote.hold,
            "ask": remote.ask,
            "choose": remote.choose,
            "listen": remote.listen,
            "hear": remote.hear,
            "finish": remote.finish,
            "level": remote.level,
        }
        return orders[request.pop("do")](**request)

    def _status(self) -> Json:
        scene, kiosk, now = self.remote.scene, self.remote.kiosk, time.monotonic()
        hung = scene.state != "starting" and now - self._turned > HUNG_S
        report = self._stats.as_json() | {
            "state": "hung" if hung else scene.state,
            "faults": scene.faults,
            "speaker": kiosk.parts.speaker.present if kiosk else None,
            "uptime_s": round(now - self._started),
            "memory_mib": memory_mib(Path("/proc/self")),
        }
        if kiosk:
            report["clock"] = clock_report(kiosk.answerer.clock.read(), kiosk.answerer.zone)
        return report

    def _reread_settings(self) -> Json:
        """Returns once they are in force."""
        self._settings_file.read()
        remote = self.remote
        remote.wait_for(
            lambda: (
                self._settings == self._settings_file.settings and remote.scene.state != "starting"
            )
        )
        return {"refused": f"{self._settings_file.fault} {self._refused}".strip()}

    def _note_panel(self, served: bool) -> Json:
        self._has_panel = served
        return {}

    def _write_log(self) -> Json:
        if kiosk := self.remote.kiosk:
            kiosk.answerer.write_log()
        return {}
