"""The `guidepost` command. Commands import what they need when they run, so help is instant."""

import atexit
import gc
import io
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from firmware_app.cli import (
    ask,
    check,
    clock,
    config,
    demo,
    deploy,
    doctor,
    home,
    kb,
    remote,
    run,
    setup,
    transcribe,
    wake,
)
from firmware_app.cli.help import CommandGroup
from firmware_app.cli.output import printable
from firmware_app.settings.paths import Paths

app = typer.Typer(
    cls=CommandGroup,
    help="An offline voice kiosk that answers questions about a town and the world.",
    epilog='Example: guidepost ask "where is the nearest pharmacy?"',
    no_args_is_help=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    rich_markup_mode=None,  # importing rich would double the time that help takes
    pretty_exceptions_enable=False,
)


def _add(heading: str, *commands: Callable[..., None]) -> None:
    for command in commands:
        app.command(rich_help_panel=heading)(command)


_add("Using it", setup.setup, demo.demo, ask.ask, run.run)
_add("Teaching it", home.log, home.backup, home.restore)
_add("Testing it", check.check, transcribe.transcribe, wake.wake)
_add("Looking after it", remote.status, doctor.doctor, remote.screenshot, remote.press)
_add("Deploying it", deploy.install, deploy.uninstall, deploy.bundle)
app.add_typer(kb.app, name="kb", cls=CommandGroup, rich_help_panel="Teaching it")
app.add_typer(config.app, name="config", cls=CommandGroup, rich_help_panel="Teaching it")
app.add_typer(clock.app, name="clock", cls=CommandGroup, rich_help_panel="Looking after it")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"guidepost {version('guidepost')}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Typer takes the options that come before a command from this signature."""


def main() -> None:
    gc.set_threshold(50_000)  # loading makes many objects and no garbage
    atexit.register(gc.freeze)  # or leaving walks them all once more
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        app(prog_name="guidepost")
    except Exception as error:
        from firmware_app.upkeep.diagnosis import cause_of

        if cause := cause_of(error, Paths.resolve()):
            sys.exit(f"guidepost: {printable(cause)}")
        raise
