"""The `guidepost` command. Commands import what they need when they run, so help is instant."""

import atexit
import gc
import io
import sys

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
from firmware_app.settings.paths import Paths

app = typer.Typer(
    help="An offline voice kiosk that answers questions about a town and the world.",
    epilog='Example: guidepost ask "where is the nearest pharmacy?"',
    no_args_is_help=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    rich_markup_mode=None,  # importing rich would double the time that help takes
    pretty_exceptions_enable=False,
)
app.command()(setup.setup)
app.command()(demo.demo)
app.command()(run.run)
app.command()(ask.ask)
app.command()(transcribe.transcribe)
app.command()(wake.wake)
app.command()(check.check)
app.command()(remote.status)
app.command()(doctor.doctor)
app.command()(remote.screenshot)
app.command()(remote.press)
app.command()(home.log)
app.command()(home.backup)
app.command()(home.restore)
app.command()(deploy.install)
app.command()(deploy.uninstall)
app.command()(deploy.bundle)
app.add_typer(kb.app, name="kb")
app.add_typer(config.app, name="config")
app.add_typer(clock.app, name="clock")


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
            sys.exit(f"guidepost: {cause}")
        raise
