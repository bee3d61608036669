"""Reaches a running kiosk through its control socket: a line of JSON each way for each request.

`status` imports this, so it imports little.
"""

import json
import os
import socket
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from firmware_app.messages import GuidepostError
from firmware_app.settings.paths import Paths

RUNTIME_DIR = Path("/run/guidepost")  # the service's; it outlasts a full or read-only disk
_PATIENCE_S = 90


class NotRunningError(GuidepostError):
    def __init__(self) -> None:
        super().__init__(
            "The kiosk is not running. Start it with `guidepost run`"
            " or `sudo systemctl start guidepost`."
        )


def socket_files(paths: Paths) -> tuple[Path, Path]:
    """The kiosk listens on the first that it can make."""
    home = zlib.crc32(os.fsencode(paths.home.resolve()))
    return RUNTIME_DIR / f"{home:08x}.sock", paths.home / "control.sock"


@contextmanager
def address_of(file: Path) -> Iterator[str]:
    """A socket's address holds 107 bytes, and a home's path may be longer."""
    folder = os.open(file.parent, os.O_PATH)
    try:
        yield f"/proc/self/fd/{folder}/{file.name}"
    finally:
        os.close(folder)


class Connection:
    def __init__(self, paths: Paths, patience_s: float = _PATIENCE_S) -> None:
        with _connect(paths, patience_s) as connected:
            self._stream = connected.makefile("rwb")  # it keeps the socket open

    def request(self, order: str, **arguments: object) -> dict[str, Any]:
        try:
            self._stream.write(json.dumps({"do": order, **arguments}).encode() + b"\n")
            self._stream.flush()
            response: dict[str, Any] = json.loads(self._stream.readline())
        except TimeoutError:
            raise TimeoutError("The kiosk does not respond.") from None
        except (OSError, ValueError):
            raise NotRunningError from None
        if "error" in response:
            raise GuidepostError(response["error"])
        return response

    def close(self) -> None:
        with suppress(OSError):
            self._stream.close()


def request(paths: Paths, order: str, **arguments: object) -> dict[str, Any]:
    with closing(Connection(paths)) as connection:
        return connection.request(order, **arguments)


def is_running(paths: Paths) -> bool:
    try:
        Connection(paths).close()
    except NotRunningError:
        return False
    return True


def _connect(paths: Paths, patience_s: float) -> socket.socket:
    refusal: GuidepostError = NotRunningError()
    for file in socket_files(paths):
        client = socket.socket(socket.AF_UNIX)
        client.settimeout(patience_s)
        try:
            with address_of(file) as address:
                client.connect(address)
        except OSError as error:
            client.close()
            # The service's folder is closed to those who run a kiosk of their own.
            is_theirs = file.parent == paths.home or os.path.exists(file)  # noqa: PTH110
            if isinstance(error, PermissionError) and is_theirs:
                refusal = GuidepostError(
                    f"Only the kiosk's group may use {file}. Join it, and log in again."
                )
        else:
            return client
    raise refusal
