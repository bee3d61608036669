"""A progress bar for the long steps of a large import."""

import sys
from collections.abc import Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item")
_WORTH_SHOWING = 5000  # items


def tracked(items: Sequence[Item], doing: str, each: int = 1) -> Iterable[Item]:
    """`each` is how many things an item stands for."""
    if len(items) * each < _WORTH_SHOWING or not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import track

    return track(items, escape(doing), console=Console(stderr=True), transient=True)
