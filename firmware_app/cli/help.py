"""The list of commands in `--help`."""

import inspect
from typing import Any

from typer.core import TyperGroup


class CommandGroup(TyperGroup):
    """Lists commands under their headings, which Typer does only with Rich, and cuts none short."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        sections: dict[str, list[tuple[str, str]]] = {}
        for name, command in self.commands.items():
            heading = getattr(command, "rich_help_panel", None) or "Commands"
            summary = inspect.cleandoc(command.help or "").replace("\n", " ").partition(". ")[0]
            sections.setdefault(heading, []).append((name.ljust(width), summary.rstrip(".") + "."))
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl(rows)
