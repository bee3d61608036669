"""Opens an array that set-up saved."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from firmware_app.messages import DamagedAssetError


def load_array(path: Path) -> NDArray[Any]:
    """Memory-mapped, so it costs nothing until it is read."""
    try:
        return np.asarray(np.load(path, mmap_mode="r"))
    except (OSError, ValueError, EOFError) as error:
        raise DamagedAssetError(path) from error
