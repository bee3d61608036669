"""Options that several commands take."""

from datetime import datetime
from typing import Annotated

import typer

from firmware_app.settings.values import local_time


def _local_time(text: str) -> datetime:
    try:
        return local_time(text)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None


AtOption = Annotated[
    datetime | None,
    typer.Option(
        parser=_local_time, metavar="TIME", help="The site's local time, as 2027-03-10T11:00."
    ),
]
