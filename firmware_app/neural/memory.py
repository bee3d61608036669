"""Hands freed memory back to the system."""

import ctypes


def release_freed_memory() -> None:
    """glibc keeps what is freed from the middle of its heaps until it is asked."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
