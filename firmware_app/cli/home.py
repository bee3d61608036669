"""`guidepost log`, `backup` and `restore`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from firmware_app.cli.kiosk_access import tell_kiosk
from firmware_app.cli.output import JsonFlag, print_json, printable
from firmware_app.settings.paths import ENGLISH_DIR, Paths


def log(
    limit: Annotated[int, typer.Option(min=1, help="How many to list.")] = 50,
    as_json: JsonFlag = False,
) -> None:
    """List the questions that went unanswered in the last 90 days, the commonest first.

    Example: guidepost log --limit 10
    """
    from firmware_app.guide.log import unanswered
    from firmware_app.hardware.clock import Clock
    from firmware_app.language.terms import Terms
    from firmware_app.settings.config import ClockSettings
    from firmware_app.understanding.words.tagger import Tagger

    paths = Paths.resolve()
    tell_kiosk(paths, "log")
    today = Clock(ClockSettings(), paths.home).read().now.date()
    questions = unanswered(paths, frozenset(Tagger(Terms(ENGLISH_DIR)).idle), today)[:limit]
    if as_json:
        print_json([asdict(each) for each in questions])
        return
    for each in questions:
        print(f"{each.count:5}  {each.last}  {printable(each.question)}")
    remedy = "Supply one with `guidepost kb answer`, `kb alias` or `kb fix`."
    print(remedy if questions else "No question has gone unanswered.")


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write.")], as_json: JsonFlag = False
) -> None:
    """Save the settings, sources, corrections and log in one file.

    Example: guidepost backup kiosk.zip
    """
    from firmware_app.upkeep.backups import back_up

    paths = Paths.resolve()
    tell_kiosk(paths, "log")
    back_up(paths, file)
    if as_json:
        print_json({"backup": str(file)})
    else:
        print(f"Saved {file}")


def restore(
    file: Annotated[Path, typer.Argument(help="A file from `backup`.")], as_json: JsonFlag = False
) -> None:
    """Bring back the settings, sources, corrections and log of a backup.

    Example: guidepost restore kiosk.zip
    """
    from firmware_app.upkeep import backups

    sources, set_aside = backups.restore(Paths.resolve(), file)
    if as_json:
        print_json({"restored": sources})
    else:
        print(f"Restored the settings and the sources: {', '.join(sources) or 'none'}")
        for each in set_aside:
            print(f"What was here before is kept in {each}")
