"""`guidepost clock`."""

from datetime import UTC, datetime, tzinfo
from typing import TYPE_CHECKING, Annotated, Any

import typer

from firmware_app.cli.output import JsonFlag, print_json, tell
from firmware_app.settings.paths import Paths
from firmware_app.settings.values import local_time

if TYPE_CHECKING:
    from firmware_app.hardware.clock import Clock

_EARLIEST_YEAR = 2026

app = typer.Typer(
    help="Show the kiosk's time and whether it is trusted, or set it.",
    epilog="Example: guidepost clock set 2027-03-10T11:00",
)


@app.callback(invoke_without_command=True)
def show(context: typer.Context, as_json: JsonFlag = False) -> None:
    if not context.invoked_subcommand:
        _report(as_json)


@app.command("set")
def set_(
    words: Annotated[
        list[str], typer.Argument(metavar="TIME", help="The site's local time, or `now`.")
    ],
    as_json: JsonFlag = False,
) -> None:
    """Tell the kiosk the time, until the next boot. `now` vouches for the system's clock.

    Example: guidepost clock set 2027-03-10T11:00
    """
    text = " ".join(words)
    try:
        time = datetime.now(UTC) if text == "now" else local_time(text)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    if len(text) <= len("2027-03-10") and text != "now":
        raise typer.BadParameter(f"give the time of day too, as {time:%Y-%m-%d}T11:00")
    if time.year < _EARLIEST_YEAR:
        raise typer.BadParameter(f"{time:%Y-%m-%d} is before this program was written")
    clock, zone = _open()
    clock.set(time if time.tzinfo else time.replace(tzinfo=zone))
    if clock.synchronised:
        tell("The network keeps this clock, and its time comes first.")
    _report(as_json)


@app.command()
def unset(as_json: JsonFlag = False) -> None:
    """Forget the time that was set, and go by the system's clock.

    Example: guidepost clock unset
    """
    _open()[0].unset()
    _report(as_json)


def clock_line(report: dict[str, Any]) -> str:
    time = f"{datetime.fromisoformat(report['time']):%a %Y-%m-%d %H:%M:%S %z}"
    if report["trusted"]:
        return f"{time}, trusted: {report['evidence']}"
    return f"{time}, NOT trusted: {report['evidence']}. Run `guidepost clock set TIME`."


def _open() -> "tuple[Clock, tzinfo]":
    from firmware_app.hardware.clock import Clock
    from firmware_app.kiosk.health.status import site_zone
    from firmware_app.settings.config import settings_from
    from firmware_app.settings.in_force import in_force

    paths = Paths.resolve()
    settings = settings_from(in_force(paths)[0])
    return Clock(settings.clock, paths.home), site_zone(paths, settings.site)


def _report(as_json: bool) -> None:
    from firmware_app.kiosk.health.status import status

    report = status(Paths.resolve())["clock"]
    if as_json:
        print_json(report)
    else:
        print(clock_line(report))
