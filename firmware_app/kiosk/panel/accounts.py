"""Who is at the other end of a loopback connection. Any account can reach a port."""

import os
import socket
import sys
from pathlib import Path

_TABLE = Path("/proc/net/tcp")
_ESTABLISHED = "01"  # a socket that has been closed is listed as root's


def is_own(connection: socket.socket) -> bool:
    """Whether it comes from the account that started the panel, or from root."""
    return owner_of_peer(connection) in (0, os.getuid(), int(os.environ.get("SUDO_UID", "0")))


def owner_of_peer(connection: socket.socket) -> int | None:
    """Through `ssh -L`, that is the account that logged in."""
    wanted = [_listed(*connection.getpeername()), _listed(*connection.getsockname()), _ESTABLISHED]
    rows = map(str.split, _TABLE.read_text().splitlines())
    return next((int(row[7]) for row in rows if row[1:4] == wanted), None)


def _listed(host: str, port: int) -> str:
    return f"{int.from_bytes(socket.inet_aton(host), sys.byteorder):08X}:{port:04X}"
