"""The settings that a kiosk runs on, when the file may hold mistakes."""

from firmware_app.messages import GuidepostError
from firmware_app.settings.config import last_good, settings_from, valid_among, written
from firmware_app.settings.paths import Paths


def in_force(paths: Paths) -> tuple[dict[str, str], str]:
    """The settings as they would be typed, and what was refused.

    While the file has a mistake, what it fails to say is taken from the last good one. A default
    would be no stand-in: a misspelt `location` would move the kiosk to Helsinki.
    """
    try:
        texts, refusals = valid_among(written(paths))
    except (GuidepostError, OSError) as error:
        return last_good(paths), f"{str(error).rstrip('.')}."
    if refusals:
        texts = last_good(paths) | texts
    try:
        settings_from(texts).check_pins()
    except GuidepostError as error:
        return last_good(paths), " ".join([*refusals, str(error)])
    return texts, " ".join(refusals)
