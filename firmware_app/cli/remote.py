"""`guidepost status`, `screenshot` and `press`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import typer

from firmware_app.cli.clock import clock_line
from firmware_app.cli.output import JsonFlag, print_json, printable
from firmware_app.messages import GuidepostError
from firmware_app.settings.paths import Paths


def status(as_json: JsonFlag = False) -> None:
    """Say how the kiosk is. Exits 0 only if it is running with no fault.

    Example: guidepost status --json
    """
    from firmware_app.kiosk.health.status import status as look

    report = look(Paths.resolve())
    if as_json:
        print_json(report)
    else:
        print("\n".join(f"{label:<12} {printable(text)}" for label, text in _rows(report) if text))
    if not report["ok"]:
        raise typer.Exit(1)


def screenshot(
    file: Annotated[Path, typer.Argument(help="The PNG file to write.")] = Path("screenshot.png"),
    as_json: JsonFlag = False,
) -> None:
    """Save what the running kiosk's screen shows, and print its words.

    Example: guidepost screenshot screen.png
    """
    import base64

    from firmware_app.kiosk.control.client import request

    scene = request(Paths.resolve(), "screen")
    if not (png := scene.pop("png")):
        raise GuidepostError("The kiosk is starting, and has drawn nothing yet.")
    file.write_bytes(base64.b64decode(png))
    _print_scene(scene | {"file": str(file)}, as_json)


def press(
    hold: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Hold it while someone speaks.")
    ] = None,
    audio: Annotated[
        str | None, typer.Option(metavar="FILE", help="Hold it while a recording plays.")
    ] = None,
    text: Annotated[
        str | None, typer.Option(metavar="QUESTION", help="Put a typed question instead.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Tap the running kiosk's button, and print the screen that follows.

    Example: guidepost press --hold 4
    """
    from firmware_app.kiosk.control.client import Connection

    if sum(each is not None for each in (hold, audio, text)) > 1:
        raise typer.BadParameter("give only one of --hold, --audio and --text")
    with closing(Connection(Paths.resolve())) as kiosk:
        if audio is not None:
            recording = _encoded(audio)
            kiosk.request("listen")
            kiosk.request("hear", audio=recording)
            scene = kiosk.request("finish")
        elif text is not None:
            scene = kiosk.request("ask", text=text)
        else:
            scene = kiosk.request("tap") if hold is None else kiosk.request("hold", seconds=hold)
    _print_scene(scene, as_json)


def _encoded(file: str) -> str:
    import base64

    from firmware_app.cli.recordings import read_question

    return base64.b64encode((read_question(file) * 32767).astype("<i2").tobytes()).decode()


def _print_scene(scene: dict[str, Any], as_json: bool) -> None:
    del scene["serial"]
    if as_json:
        print_json(scene)
    else:
        print("\n".join(map(printable, scene["text"].splitlines())))


def _rows(report: dict[str, Any]) -> list[tuple[str, str]]:
    counts, latency, uptime_s = report["counts"], report["latency_ms"], report["uptime_s"]
    kinds = ", ".join(f"{count} {kind}" for kind, count in counts.items() if count)
    temperature = report["temperature_c"]
    return [
        ("state", report["state"] + ("" if uptime_s is None else f", up {_span(uptime_s)}")),
        *(("FAULT", f"{cause}: {told}") for cause, told in report["faults"].items()),
        ("clock", clock_line(report["clock"])),
        *(("data", _dated(**each)) for each in report["data"]),
        ("replies", counts and (kinds or "none yet")),
        ("latency", latency and f"{latency['median']} ms median, {latency['worst']} ms worst"),
        ("temperature", "no sensor" if temperature is None else f"{temperature} °C"),
        ("memory", report["memory_mib"] and f"{report['memory_mib']} MiB"),
        ("disk", f"{report['disk_free_mib']:,} MiB free"),
        *report["paths"].items(),
    ]


def _dated(source: str, date: str, age_days: int | None) -> str:
    return f"{source}, of {date}" + ("" if age_days is None else f" ({age_days:,} days old)")


def _span(seconds: int) -> str:
    for unit, length in (("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds // length} {unit}"
    return f"{seconds} s"
