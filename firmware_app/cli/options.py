"""What several commands take and open."""

from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any

import typer

from firmware_app.messages import GuidepostError
from firmware_app.settings.paths import Paths
from firmware_app.settings.values import local_time

if TYPE_CHECKING:
    from firmware_app.kiosk.answerer import Answerer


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


def open_answerer(paths: Paths) -> "Answerer":
    from firmware_app.kiosk.answerer import Answerer
    from firmware_app.settings.config import load_settings
    from firmware_app.upkeep.sources import open_knowledge

    return Answerer(paths, load_settings(paths), open_knowledge(paths))


def tell_kiosk(paths: Paths, order: str) -> dict[str, Any]:
    """Hurries what a running kiosk would soon do anyway. Empty if none can be reached."""
    from firmware_app.kiosk.control.client import request

    with suppress(GuidepostError, TimeoutError):
        return request(paths, order)
    return {}
