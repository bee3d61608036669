"""What speech recognition hands on."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:  # numpy is too slow to import for commands that hear nothing
    import numpy as np
    from numpy.typing import NDArray

SAMPLE_RATE = 16_000

Samples: TypeAlias = "NDArray[np.float32]"
"""Mono audio at `SAMPLE_RATE`, between -1 and 1."""


@dataclass(frozen=True)
class Reading:
    """One way to take what was said, with known names spelt as the knowledge base spells them."""

    text: str
    probability: float = 1.0
    names: tuple[str, ...] = ()
    verbatim: bool = False  # the engine heard these very words before any name was looked up


@dataclass(frozen=True)
class Hearing:
    """Up to five readings, likeliest first. None means that no speech could be made out."""

    readings: tuple[Reading, ...] = ()
