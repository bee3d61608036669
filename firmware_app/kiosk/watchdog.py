"""Tells systemd that the kiosk is ready, and that its loop still turns."""

import os
import socket
from contextlib import suppress

_PERIOD_S = 2


class Watchdog:
    """Does nothing outside systemd."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._due = 0.0

    def ping(self, now: float) -> None:
        if self._address and now >= self._due:
            self._due = now + _PERIOD_S
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender, suppress(OSError):
                sender.sendto(b"READY=1\nWATCHDOG=1", socket.MSG_DONTWAIT, self._address)
