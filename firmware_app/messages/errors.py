"""Failures that a user can act on."""

from pathlib import Path


class GuidepostError(Exception):
    """Its message is one line that names the cause and, where there is one, the remedy."""


class DamagedAssetError(GuidepostError):
    """A file that set-up makes cannot be used."""

    def __init__(self, path: Path) -> None:
        state = "damaged" if path.exists() else "missing"
        super().__init__(f"{path} is {state}. Run `guidepost setup` to mend it.")
