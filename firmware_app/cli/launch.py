"""What build.sh runs: `guidepost setup` if anything is missing or old, and then the command."""

import os
import sys
from pathlib import Path

from firmware_app.settings.paths import PACKAGE_DIR, Paths
from firmware_app.upkeep.ledger import Ledger, site_ready

_OWN_SET_UP = {"setup", "install", "uninstall"}  # these make their own assets, or need none
_ONLY_TELLS = {"-h", "--help", "--version", "--install-completion", "--show-completion"}


def launch(arguments: list[str]) -> None:
    is_completing = "_GUIDEPOST_COMPLETE" in os.environ  # the shell is asking, after a Tab
    if not is_completing and _needs_assets(arguments) and not _ready(Paths.resolve()):
        _set_up()
    if arguments or is_completing:
        from firmware_app.cli.main import main

        main()


def _needs_assets(arguments: list[str]) -> bool:
    return _OWN_SET_UP.isdisjoint(arguments[:1]) and _ONLY_TELLS.isdisjoint(arguments)


def _set_up() -> None:
    """In its own process, so that the command inherits none of its memory."""
    import compileall
    import subprocess

    compileall.compile_dir(PACKAGE_DIR, quiet=2)  # even where Python is told to save none
    setup = [str(Path(sys.executable).with_name("guidepost")), "setup", "--quick"]
    if subprocess.run(setup, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        sys.exit(1)


def _ready(paths: Paths) -> bool:
    return Ledger.read(paths).assets_ready(paths) and site_ready(paths)


if __name__ == "__main__":
    try:
        launch(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        from firmware_app.upkeep.diagnosis import cause_of

        sys.exit(f"guidepost: {cause_of(error, Paths.resolve())}")
