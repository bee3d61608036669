"""`guidepost setup`."""

import sys
import time
from contextlib import suppress
from typing import Annotated

import typer

from firmware_app.settings.paths import Paths


def setup(
    quick: Annotated[
        bool, typer.Option("--quick", help="Look for what is missing or old, not for damage.")
    ] = False,
) -> None:
    """Fetch, build and verify the models and databases, and mend any that are damaged.

    Example: guidepost setup
    """
    from firmware_app.upkeep.setup import set_up

    paths, started = Paths.resolve(), time.monotonic()
    set_up(paths, not quick, tell)
    tell(f"Ready in {time.monotonic() - started:.0f} s. Home: {paths.home}")


def tell(line: str) -> None:
    with suppress(OSError):  # the work matters more than a terminal that has gone
        print(line, file=sys.stderr)
