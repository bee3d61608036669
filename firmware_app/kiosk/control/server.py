"""The kiosk's end of the control socket. Only the socket's owner and group can connect."""

import json
import os
import socket
import socketserver
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from firmware_app.kiosk.control.client import address_of, is_running, socket_files
from firmware_app.messages import GuidepostError
from firmware_app.settings.paths import Paths

Respond = Callable[[dict[str, Any]], dict[str, Any]]

LONGEST_REQUEST = 2**20  # bytes; a whole spoken question fits


class _Server(socketserver.ThreadingUnixStreamServer):
    daemon_threads = True
    request_queue_size = 32
    respond: Respond


class _Caller(socketserver.StreamRequestHandler):
    server: _Server

    def handle(self) -> None:
        with suppress(OSError):  # the caller has hung up
            while line := self.rfile.readline(LONGEST_REQUEST):
                self.wfile.write(json.dumps(self._response(line)).encode() + b"\n")
                if not line.endswith(b"\n"):
                    return

    def _response(self, line: bytes) -> dict[str, Any]:
        try:
            return self.server.respond(dict(json.loads(line)))
        except GuidepostError as error:
            return {"error": str(error)}
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            return {"error": "The kiosk does not understand that request."}


def listen(paths: Paths, respond: Respond, stack: ExitStack) -> None:
    """Serves until `stack` is closed. Raises OSError if no socket can be made."""
    if is_running(paths):
        raise GuidepostError(f"A kiosk is already running on {paths.home}. See `guidepost status`.")
    server = stack.enter_context(_Server("", _Caller, bind_and_activate=False))
    server.respond = respond
    os.fchmod(server.fileno(), 0o660)  # the file is made with this mode, so is never more open
    file, fallback = socket_files(paths)
    try:
        _bind(server.socket, file)
    except OSError:
        paths.home.mkdir(parents=True, exist_ok=True)
        _bind(server.socket, file := fallback)
    stack.callback(_remove, file)
    server.server_activate()
    threading.Thread(target=server.serve_forever, args=[0.2], name="control", daemon=True).start()
    stack.callback(server.shutdown)


def _bind(listener: socket.socket, file: Path) -> None:
    file.unlink(missing_ok=True)  # left by a kiosk that was killed
    with address_of(file) as address:
        listener.bind(address)
    file.chmod(0o660)  # whatever the umask took away


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink()
