"""`guidepost run`, with no recordings: the appliance, and perhaps its panel."""

import logging
import os
import signal
import sys
import threading
from contextlib import ExitStack
from datetime import datetime

from firmware_app.kiosk.control.client import is_running
from firmware_app.messages import GuidepostError
from firmware_app.settings.paths import Paths

log = logging.getLogger(__name__)

_EXIT_S = 5


def serve(paths: Paths, at: datetime | None, panel: bool | None, port: int) -> None:
    """With `panel` unsaid, someone at a terminal who has no button gets it."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with ExitStack() as stack:
        if panel and is_running(paths):
            log.info("A kiosk is running already, and this is its panel. Ctrl-C leaves it running.")
            _open_panel(paths, port, stack)
            signal.pause()
        else:
            _run_kiosk(paths, at, panel, port, stack)


def _run_kiosk(
    paths: Paths, at: datetime | None, panel: bool | None, port: int, stack: ExitStack
) -> None:
    from firmware_app.cli.site_rebuild import mend_site
    from firmware_app.hardware.button import EnterKey
    from firmware_app.kiosk.appliance import Appliance
    from firmware_app.kiosk.parts import open_parts
    from firmware_app.upkeep.sources import open_knowledge

    if not paths.site_database.exists():
        open_knowledge(paths)  # a new home
    stack.callback(_exit_soon)
    appliance = stack.enter_context(Appliance(paths, open_parts, lambda: mend_site(paths), at))
    if panel:
        _open_panel(paths, port, stack)
    elif panel is None and isinstance(appliance.parts.button, EnterKey):
        _offer_panel(paths, port, stack)
    appliance.run()


def _offer_panel(paths: Paths, port: int, stack: ExitStack) -> None:
    if not sys.stderr.isatty():
        log.info("There is no button. `guidepost run --panel` gives you one in a browser.")
        return
    try:
        _open_panel(paths, port, stack)
    except GuidepostError as error:
        log.warning("%s", error)


def _open_panel(paths: Paths, port: int, stack: ExitStack) -> None:
    from firmware_app.kiosk.panel.server import serving

    port = stack.enter_context(serving(paths, port))
    log.info("The panel is at http://localhost:%d/", port)
    log.info("From another computer, first: ssh -L %d:localhost:%d THIS-HOST", port, port)


def _exit_soon() -> None:
    """Python waits for its threads, and a hung one would keep systemd from restarting it."""
    deadline = threading.Timer(_EXIT_S, os._exit, [1])
    deadline.daemon = True
    deadline.start()
