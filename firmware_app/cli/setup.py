"""`guidepost setup`."""

import time
from typing import Annotated

import typer

from firmware_app.cli.output import tell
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
    if not paths.ledger_file.exists():
        tell("The first set-up fetches about 1 GB, and takes some minutes. It resumes if stopped.")
    set_up(paths, not quick, tell)
    tell(f"Ready in {time.monotonic() - started:.0f} s. Home: {paths.home}")
