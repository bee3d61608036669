"""`guidepost kb`: the sources."""

import sys
from dataclasses import asdict
from datetime import datetime
from enum import StrEnum
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from firmware_app.cli import corrections
from firmware_app.cli.output import JsonFlag, print_json, printable
from firmware_app.messages import GuidepostError
from firmware_app.settings.paths import KB_DIR, Paths

if TYPE_CHECKING:
    from firmware_app.upkeep.adding import Report

_REPORTED = ("source", "read", "kept", "problems")

app = typer.Typer(
    help="Add, correct and look over what the kiosk knows.",
    epilog="Example: guidepost kb add attractions.xlsx --dry-run",
    no_args_is_help=True,
)


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


@app.command()
def add(
    files: Annotated[
        list[Path],
        typer.Argument(help="Sheets, maps, calendars, leaflets, web pages or recorded guides."),
    ],
    name: Annotated[str | None, typer.Option(help="Name the source; for one file only.")] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Preview, and change nothing.")
    ] = False,
    mapping: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="HEADER=FIELD", help="Say what a column is; repeatable."),
    ] = None,
    dates: Annotated[DateOrder | None, typer.Option(help="How to read 03/04/2027.")] = None,
    zero_is_no: Annotated[
        bool | None,
        typer.Option("--zero-is-no/--zero-is-unknown", help="How to read 0 for a yes or no."),
    ] = None,
    radius: Annotated[
        float | None,
        typer.Option(
            metavar="KM", min=0, max=100, help="Read an extract this far round the kiosk."
        ),
    ] = None,
    credit: Annotated[str | None, typer.Option(help="The source, as visitors read it.")] = None,
    expires: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], metavar="DATE", help="The last day to offer it."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Add each file as a source, named after it. A source of the same name is replaced, and what
    you said of it is remembered.

    Example: guidepost kb add shops.csv --map "Enseigne=name" --dry-run
    """
    from firmware_app.upkeep.adding import add_sources

    if name is not None and len(files) > 1:
        raise typer.BadParameter("--name takes one file at a time.")
    if not all("=" in each for each in mapping or ()):
        raise typer.BadParameter("--map takes HEADER=FIELD, as in --map Enseigne=name.")
    options = {
        "columns": {h: m.strip().lower() for h, m in (e.rsplit("=", 1) for e in mapping or ())},
        "dates": dates and dates.value,
        "zero_is_no": zero_is_no,
        "radius_km": radius,
        "credit": credit,
        "expires": expires and expires.date().isoformat(),
    }
    given = {key: value for key, value in options.items() if value is not None}
    paths = Paths.resolve()
    try:
        reports = add_sources(paths, files, name=name, options=given, dry_run=dry_run)
    except GuidepostError as error:
        if len(files) == 1:
            raise
        raise GuidepostError(f"{error} None of the files was added.") from error
    for report in reports:
        if not as_json:
            _print_report(report, dry_run)
        elif dry_run:
            print_json(asdict(report))
        else:
            print_json({field: getattr(report, field) for field in _REPORTED})
    if not dry_run:
        warn_if_far_away(paths)


@app.command("list")
def list_(as_json: JsonFlag = False) -> None:
    """List the sources, and whatever is stale.

    Example: guidepost kb list
    """
    from firmware_app.upkeep.source_list import list_sources

    paths = Paths.resolve()
    sources = list_sources(paths)
    if as_json:
        print_json([asdict(source) for source in sources])
    else:
        width = max(len("source"), *(len(each.source) for each in sources))
        print(f"{'source':{width}}  entries  {'date':10}  credit")
        for each in sources:
            print(f"{each.source:{width}}  {each.entries:7,}  {each.date:10}  {each.credit}")
            for warning in each.warnings:
                print(f"  {warning}")
    warn_if_far_away(paths)


@app.command()
def show(place: corrections.Place, as_json: JsonFlag = False) -> None:
    """Show all that is known of a place. Each fact has its source and date.

    Example: guidepost kb show Ateneum
    """
    from firmware_app.upkeep.descriptions import describe

    found = describe(Paths.resolve(), place)
    if as_json:
        print_json(found)
    else:
        print("\n\n".join(map(_description, found)))


@app.command()
def remove(
    source: Annotated[str, typer.Argument(help="A name from `kb list`.")], as_json: JsonFlag = False
) -> None:
    """Remove a source.

    Example: guidepost kb remove helsinki
    """
    from firmware_app.upkeep.changes import remove_source

    source = remove_source(Paths.resolve(), source)
    if as_json:
        print_json({"removed": source})
    else:
        print(f"Removed {source}. `guidepost kb undo` brings it back.")


@app.command()
def undo(as_json: JsonFlag = False) -> None:
    """Take back the last change. Repeat it to go back up to ten.

    Example: guidepost kb undo
    """
    from firmware_app.upkeep import changes

    change = changes.undo(Paths.resolve())
    if as_json:
        print_json({"undone": change})
    else:
        print(f"Undid: {change}")


@app.command()
def examples(folder: Annotated[Path, typer.Argument(help="Where to put them.")]) -> None:
    """Copy out example files and a blank template. Files that are there already are kept.

    Example: guidepost kb examples ~/guidepost-examples
    """
    folder.mkdir(parents=True, exist_ok=True)
    for file in sorted((KB_DIR / "examples").iterdir()):
        if not (copy := folder / file.name).exists():
            copy.write_bytes(file.read_bytes())
        print(copy)


for command in corrections.COMMANDS:
    app.command(context_settings={"ignore_unknown_options": command is corrections.fix})(command)


def warn_if_far_away(paths: Paths) -> None:
    from firmware_app.upkeep.source_list import far_away_warning

    if warning := far_away_warning(paths):
        print(f"Warning: {warning}", file=sys.stderr)


def _print_report(report: "Report", dry_run: bool) -> None:
    kept = "would keep" if dry_run else "kept"
    merged = f" ({report.merged:,} merged with other sources)" if report.merged else ""
    counts = f"read {report.read:,}, {kept} {report.kept:,}{merged}, refused {report.refused:,}"
    print(f"{report.source}: {counts}")
    width = max(map(len, report.columns), default=0)
    for header, meaning in report.columns.items() if dry_run else ():
        print(f"    {header:{width}}  ->  {meaning}")
    for line in (*report.problems, *report.notes):
        print(f"  {printable(line)}")
    for sample in report.samples:
        print(f"  > {sample['question']}")
        for line in filter(None, (sample["answer"], sample["detail"])):
            print(f"    {printable(line)}")


def _description(thing: dict[str, Any]) -> str:
    rows = [("names", "; ".join(thing["names"]))]
    rows += [("position", "{:.5f}, {:.5f}".format(*thing["position"]))] if thing["position"] else []
    for (field, source, day), facts in groupby(
        thing["facts"], itemgetter("field", "source", "date")
    ):
        values = (fact["value"] for fact in facts)
        texts = (f"{value:.12g}" if isinstance(value, float) else str(value) for value in values)
        rows.append((field, f"{'; '.join(texts)}  ({source}, {day})"))
    rows += [("on", f"{starts} to {ends}") for starts, ends in thing["dates"][:10]]
    rows += [("notice", f"{each['text']}  (until {each['ends']})") for each in thing["notices"]]
    rows += [("answer", f"{each['question']} {each['answer']}") for each in thing["answers"]]
    rows += [("document", f"{e['title']}  ({e['source']})".strip()) for e in thing["documents"]]
    width = max(len(label) for label, _ in rows)
    lines = (f"  {label:{width}}  {text}" for label, text in rows)
    heading = f"{thing['name']} ({thing['kind']}, {thing['id']})"
    return "\n".join(map(printable, [heading, *lines]))
