"""Finds the pixels that need sending."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from firmware_app.settings.devices import DisplaySettings


class Box(NamedTuple):
    """Pixels, with the right and bottom edges left out."""

    left: int
    top: int
    right: int
    bottom: int


class Changes:
    """Compares each image, turned as the display is mounted, with the one before."""

    def __init__(self, settings: DisplaySettings, band: int) -> None:
        self._degrees, self._band = int(settings.rotate), band
        self._before: np.ndarray | None = None

    def since_last(self, image: Image.Image) -> Iterator[tuple[Box, Image.Image]]:
        """Within each band of rows, the columns that differ."""
        image = image.rotate(-self._degrees, expand=True) if self._degrees else image
        before, self._before = self._before, np.asarray(image).reshape(image.height, -1)
        differs = np.ones(self._before.shape, bool) if before is None else before != self._before
        depth = len(image.getbands())
        for top in range(0, image.height, self._band):
            columns = np.flatnonzero(differs[top : top + self._band].any(axis=0)) // depth
            if len(columns):
                bottom = min(top + self._band, image.height)
                box = Box(int(columns[0]), top, int(columns[-1]) + 1, bottom)
                yield box, image.crop(box)
