"""How a command gets at the kiosk: by opening its own, or by telling the one that is running."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from firmware_app.messages import GuidepostError
from firmware_app.settings.paths import Paths

if TYPE_CHECKING:
    from firmware_app.kiosk.answerer import Answerer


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
