"""`guidepost kb`: the corrections."""

import shlex
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from firmware_app.cli.output import JsonFlag, print_json
from firmware_app.knowledge.corrections import Correction
from firmware_app.settings.paths import Paths

Place = Annotated[str, typer.Argument(help="Its name, or its id from `kb show`.")]
_DONE = {
    "fix": '{subject}: {field} is now "{value}".',
    "add": 'Added {subject}, with the {field} "{value}".',
    "alias": '{subject} is also called "{value}".',
    "hide": "{subject} is hidden.",
    "notice": '{subject} has the notice "{value}".',
    "answer": '"{field}" is answered with "{value}".',
}


def fix(
    place: Place,
    field: Annotated[str, typer.Argument(help="hours, phone, name, position, population...")],
    value: Annotated[str, typer.Argument(help='The new value, or "" if it is not known.')],
    new: Annotated[bool, typer.Option("--new", help="Add the place, too.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Correct one fact, of the town or of the world. It outlasts every import.

    Example: guidepost kb fix Ateneum hours "Tue-Sun 10-6"
    """
    from firmware_app.importers.sheets.hours import notation
    from firmware_app.knowledge.records import COLUMN
    from firmware_app.upkeep.fields import attribute_for
    from firmware_app.upkeep.lookup import find_one
    from firmware_app.upkeep.sources import open_knowledge

    kind = "venue" if new else find_one(open_knowledge(Paths.resolve()), place).kind
    attribute = attribute_for(field, kind)
    note = ""
    if attribute.startswith(COLUMN):
        note = "It is no standard field, so visitors ask for it by that name."
    elif attribute == "hours" and value:
        note = f"Read as {notation(value)}." if notation(value) else "It will be shown as written."
    _amend(Correction("add" if new else "fix", place, field, value), as_json, lambda _: note)


def alias(
    place: Place,
    name: Annotated[str, typer.Argument(help="Another name for it, or one that it has.")],
    say: Annotated[
        str, typer.Option("--say", "--pronunciation", help="How it sounds, spelt as in English.")
    ] = "",
    as_json: JsonFlag = False,
) -> None:
    """Teach a nickname, or how a name is said.

    Example: guidepost kb alias Kiasma "the Whale" --say "the wail"
    """
    _amend(Correction("alias", place, value=name, pronunciation=say), as_json)


def hide(place: Place, as_json: JsonFlag = False) -> None:
    """Never offer a place or answer about it.

    Example: guidepost kb hide "Cafe Esplanad"
    """
    _amend(Correction("hide", place), as_json)


def notice(
    place: Place,
    text: Annotated[str, typer.Argument(help="What visitors are told.")],
    until: Annotated[
        str, typer.Option(metavar="DAY", help="Its last day: a date or weekday.")
    ] = "",
    starts: Annotated[str, typer.Option("--from", metavar="DAY", help="Its first day.")] = "",
    closed: Annotated[
        bool, typer.Option("--closed", help="The place is closed meanwhile.")
    ] = False,
    hours: Annotated[str, typer.Option(help="Its hours meanwhile.")] = "",
    as_json: JsonFlag = False,
) -> None:
    """Post a notice that ends by itself. One that starts with "Closed" overrides the hours.

    Example: guidepost kb notice Ateneum "Closed for repairs" --until 2027-03-12
    """
    from firmware_app.upkeep.corrector import hours_during

    def effect(kept: Correction) -> str:
        if kept.ends < date.today().isoformat():
            return f"But its last day, {kept.ends}, is past, so nobody will see it."
        told = {
            None: "The hours stand; --closed or --hours overrides them",
            "off": "It counts as closed",
        }
        meanwhile = hours_during(kept)
        return f"Its last day is {kept.ends}. {told.get(meanwhile, f'The hours are {meanwhile}')}."

    if closed and hours:
        raise typer.BadParameter("give only one of --closed and --hours")
    hours = "closed" if closed else hours
    typed = Correction("notice", place, value=text, hours=hours, starts=starts, ends=until)
    _amend(typed, as_json, effect)


def answer(
    question: Annotated[str, typer.Argument(help="As a visitor would ask it.")],
    reply: Annotated[str, typer.Argument(help="What the kiosk says.")],
    place: Annotated[str, typer.Option(help="The one place that it is about.")] = "",
    as_json: JsonFlag = False,
) -> None:
    """Give your own answer to a question. It is given for any close wording.

    Example: guidepost kb answer "Where can I buy a city card?" "At the desk behind you."
    """
    _amend(Correction("answer", place, question, reply), as_json)


def export(file: Annotated[Path, typer.Argument(help="The CSV file to write.")]) -> None:
    """Write the corrections as a spreadsheet. Edit it and `kb add` it to replace them.

    Example: guidepost kb export corrections.csv
    """
    from firmware_app.upkeep import typed_corrections

    count = typed_corrections.export(Paths.resolve(), file)
    load = shlex.join(
        ["guidepost", "kb", "add", str(file), "--name", typed_corrections.CORRECTIONS]
    )
    print(f"Wrote {count:,} to {file}. After editing it, run: {load}")


COMMANDS: tuple[Callable[..., None], ...] = (fix, alias, hide, notice, answer, export)


def _amend(
    typed: Correction, as_json: bool, note: Callable[[Correction], str] = lambda _: ""
) -> None:
    from firmware_app.upkeep.typed_corrections import amend

    kept = amend(Paths.resolve(), typed)
    if as_json:
        print_json({field: value for field, value in kept._asdict().items() if value})
    else:
        subject = f"{kept.place} ({kept.kind})" if kept.kind else kept.place
        told = _DONE[kept.action].format(**kept._asdict(), subject=subject)
        print("\n".join(filter(None, (told, note(kept)))))
