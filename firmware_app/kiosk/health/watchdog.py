"""Tells systemd that the kiosk is ready, how it is, and that its loop still turns."""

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

    def ping(self, now: float, status: str) -> None:
        """Only the loop calls this, so a loop that hangs is restarted."""
        if self._address and now >= self._due:
            self._due = now + _PERIOD_S
            message = f"READY=1\nWATCHDOG=1\nSTATUS={' '.join(status.split())}"
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender, suppress(OSError):
                sender.sendto(message.encode(errors="replace"), socket.MSG_DONTWAIT, self._address)
