"""Serves the page and its WebSocket, to its own user on this computer alone."""

import logging
import mimetypes
import re
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from pathlib import Path

from websockets.datastructures import Headers
from websockets.http11 import Request, Response
from websockets.sync.server import ServerConnection, serve

from firmware_app.kiosk.control.client import request as tell_kiosk
from firmware_app.kiosk.panel.accounts import is_own
from firmware_app.kiosk.panel.rate_limit import RateLimit
from firmware_app.kiosk.panel.relay import Relay
from firmware_app.messages import GuidepostError
from firmware_app.settings.paths import Paths

LONGEST_MESSAGE = 2**16  # bytes
MOST_PAGES = 8  # open at once
_FILES = Path(__file__).with_name("page")
# Any port, since `ssh -L` may have changed it. Any other name may have been rebound to this host.
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?", re.IGNORECASE)
_NOT_YOURS = "Only the account that started this panel may open it, here or through ssh -L.\n"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    "Connection": "close",
}


class _Panel:
    def __init__(self, paths: Paths) -> None:
        self._paths = paths
        self._files = {f"/{file.name}": file for file in _FILES.iterdir()}
        self._files["/"] = self._files.pop("/index.html")
        self._requests, self._orders = RateLimit(20, 100), RateLimit(5, 30)
        self._pages = threading.Semaphore(MOST_PAGES)

    def admit(self, connection: ServerConnection, request: Request) -> Response | None:
        """None lets a WebSocket open."""
        host = ",".join(request.headers.get_all("Host"))
        origins, path = request.headers.get_all("Origin"), request.path.partition("?")[0]
        if not _LOOPBACK.fullmatch(host):
            return connection.respond(HTTPStatus.FORBIDDEN, "Open the panel as localhost.\n")
        if (origins or path == "/kiosk") and origins != [f"http://{host}"]:
            return connection.respond(HTTPStatus.FORBIDDEN, "Only the panel's page may ask.\n")
        # Before the rate is counted, so that another account cannot use it up.
        if not is_own(connection.socket):
            return connection.respond(HTTPStatus.FORBIDDEN, _NOT_YOURS)
        if not self._requests.take():
            return connection.respond(HTTPStatus.TOO_MANY_REQUESTS, "Too many requests.\n")
        if file := self._files.get(path):
            body, kind = file.read_bytes(), f"{mimetypes.guess_type(file)[0]}; charset=utf-8"
            headers = _HEADERS | {"Content-Type": kind, "Content-Length": str(len(body))}
            return Response(200, "OK", Headers(headers), body)
        return None if path == "/kiosk" else connection.respond(HTTPStatus.NOT_FOUND, "No page.\n")

    def attend(self, browser: ServerConnection) -> None:
        if not self._pages.acquire(blocking=False):
            browser.close(1013, "Too many panels are open.")
            return
        try:
            Relay(self._paths, browser, self._orders).run()
        finally:
            self._pages.release()


@contextmanager
def serving(paths: Paths, port: int) -> Iterator[int]:
    """Yields the port, which the system picks if `port` is 0."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise GuidepostError(
            f"The panel cannot use port {port}: {error.strerror}. Choose another with --port."
        ) from error
    panel, quiet = _Panel(paths), logging.getLogger(__name__)
    quiet.setLevel(logging.CRITICAL)  # each file served, and each idle connection, is news to it
    with serve(
        panel.attend,
        sock=listener,
        process_request=panel.admit,
        compression=None,
        open_timeout=2,  # browsers connect ahead of need, and the exit waits for these
        close_timeout=1,
        max_size=LONGEST_MESSAGE,
        server_header=None,
        logger=quiet,
    ) as server:
        threading.Thread(target=server.serve_forever, name="panel", daemon=True).start()
        _announce(paths, served=True)
        try:
            yield listener.getsockname()[1]
        finally:
            _announce(paths, served=False)


def _announce(paths: Paths, served: bool) -> None:
    with suppress(GuidepostError, TimeoutError):  # the page says when there is no kiosk
        tell_kiosk(paths, "panel", served=served)
