"""`guidepost doctor`."""

import logging
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from firmware_app.cli.output import JsonFlag, print_json, tell
from firmware_app.settings.paths import Paths
from firmware_app.upkeep.doctor.verdict import Part, Result, Verdict

if TYPE_CHECKING:
    from firmware_app.upkeep.doctor.devices import RunningKiosk


def doctor(
    parts: Annotated[
        list[Part] | None,
        typer.Argument(metavar="[PART]...", help=f"Only these, of: {', '.join(Part)}."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Test each part, and say how to mend any that fails. Exits 1 if one does.

    Example: guidepost doctor microphone
    """
    from firmware_app.upkeep.doctor.checks import examine
    from firmware_app.upkeep.doctor.devices import LISTENING_S

    logging.disable()  # the devices would tell each fault a second time
    paths = Paths.resolve()
    kiosk, verdicts = _running_kiosk(paths), {}
    for part in parts or Part:
        if part is Part.MICROPHONE and not as_json:
            tell(f"Listening for {LISTENING_S} s. Speak as a visitor would.")
        verdicts[part] = examine(part, paths, kiosk)
        if not as_json:
            _print(part, verdicts[part])
    ok = all(verdict.result is not Result.FAILED for verdict in verdicts.values())
    if as_json:
        figures = verdicts[Part.QUESTION].figures if Part.QUESTION in verdicts else {}
        advice = {key: figures.get(key) for key in ("speech_model", "prose_reader")}
        print_json({"ok": ok, **advice, "parts": {p: asdict(v) for p, v in verdicts.items()}})
    raise typer.Exit(0 if ok else 1)


def _running_kiosk(paths: Paths) -> "RunningKiosk | None":
    from firmware_app.hardware.audio.level import Level
    from firmware_app.kiosk.control.client import request
    from firmware_app.kiosk.health.status import status
    from firmware_app.upkeep.doctor.devices import LISTENING_S, RunningKiosk

    report = status(paths)
    if report["state"] == "stopped":
        return None
    return RunningKiosk(
        report["state"],
        report["faults"],
        has_speaker=bool(report["speaker"]),
        listen=lambda: Level(**request(paths, "level", seconds=LISTENING_S)),
    )


def _print(part: Part, verdict: Verdict) -> None:
    result = verdict.result.upper() if verdict.result is Result.FAILED else verdict.result
    print(f"{part:<11} {result:<8} {verdict.found}")
    if verdict.remedy:
        print(f"{'':<21}{verdict.remedy}")
