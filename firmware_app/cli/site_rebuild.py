"""Rebuilds a damaged site database, in a process whose memory the kiosk does not keep."""

import os
import subprocess
import sys

from firmware_app.messages import GuidepostError
from firmware_app.settings.paths import Paths


def mend_site(paths: Paths) -> None:
    result = subprocess.run(
        [sys.executable, "-Pm", __name__],
        env=os.environ | paths.variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        errors="replace",
    )
    if result.returncode:
        raise GuidepostError(result.stderr.strip().rpartition("\n")[2] or "it was killed.")


if __name__ == "__main__":
    from firmware_app.upkeep.sources import rebuild_site

    try:
        rebuild_site(Paths.resolve())
    except (GuidepostError, OSError) as error:
        sys.exit(str(error))
