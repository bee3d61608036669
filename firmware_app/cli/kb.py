"""`guidepost kb`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from firmware_app.cli.output import JsonFlag, print_json
from firmware_app.settings.paths import Paths

app = typer.Typer(
    help="Add, list and remove what the kiosk knows.",
    epilog="Example: guidepost kb add monaco.osm.pbf",
    no_args_is_help=True,
)


@app.command()
def add(
    files: Annotated[list[Path], typer.Argument(help="OpenStreetMap extracts: .osm.pbf or .osm.")],
    name: Annotated[str | None, typer.Option(help="Name the source; for one file only.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and change nothing.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Add each file as a source, named after it. A source of the same name is replaced.

    Example: guidepost kb add monaco-latest.osm.pbf --name monaco
    """
    from firmware_app.upkeep.site import add_sources

    if name is not None and len(files) > 1:
        raise typer.BadParameter("--name takes one file at a time.")
    for report in add_sources(Paths.resolve(), files, name=name, dry_run=dry_run):
        if as_json:
            print_json(asdict(report))
            continue
        kept = "would keep" if dry_run else "kept"
        print(f"{report.source}: read {report.read:,}, {kept} {report.kept:,}")
        for problem in report.problems:
            print(f"  {problem}")


@app.command("list")
def list_(as_json: JsonFlag = False) -> None:
    """List the sources, with their size, date and credit.

    Example: guidepost kb list
    """
    from firmware_app.upkeep.sources import list_sources

    sources = list_sources(Paths.resolve())
    if as_json:
        print_json([asdict(source) for source in sources])
        return
    width = max(len(each.source) for each in sources)
    for each in sources:
        print(f"{each.source:{width}}  {each.entries:7,} entries  {each.date:10}  {each.credit}")


@app.command()
def remove(
    source: Annotated[str, typer.Argument(help="A name from `kb list`.")], as_json: JsonFlag = False
) -> None:
    """Remove a source and the kiosk's copy of its file.

    Example: guidepost kb remove helsinki
    """
    from firmware_app.upkeep.site import remove_source

    remove_source(Paths.resolve(), source)
    if as_json:
        print_json({"removed": source})
    else:
        print(f"Removed {source}")
